"""One version's items, blocks and recipes: minecraft-data with corrections.json applied."""

import math
from dataclasses import asdict, dataclass
from functools import cache, cached_property
from typing import Any

from minehive_game import npm_files, potions, versions
from minehive_game.corrections import RULES, conversions, fill, matching, pattern
from minehive_game.families import FAMILIES, members
from minehive_game.recipes import Recipe, read_recipes
from minehive_game.stonecutting import read_cuts
from minehive_proto.basics import Items

INVENTORY_SLOTS = 36
CHEST_SLOTS = 27


@dataclass(frozen=True)
class Item:
    stack_size: int
    durability: int


@dataclass(frozen=True)
class Block:
    hardness: float
    material: str
    harvest_tools: tuple[str, ...]
    properties: dict[str, tuple[str, ...]]
    """The values that each can have, the default first."""


@dataclass(frozen=True)
class Drop:
    item: str
    min: int
    max: int
    chance: float


@dataclass(frozen=True)
class SmeltingRecipe:
    result: str
    food: bool
    """Food also cooks in a smoker."""
    metal: bool = False
    """Ores and gear also melt in a blast furnace."""


@dataclass(frozen=True)
class Crop:
    seed: str
    gives: tuple[str, ...]
    """A ripe plant gives one of each, beyond the seed that is planted again."""


@dataclass(frozen=True)
class AnimalProduct:
    """Using `tool` on the animal gives one `item`."""

    animal: str
    tool: str
    item: str


@dataclass(frozen=True, eq=False, repr=False)
class GameData:
    version: str
    items: dict[str, Item]
    potions: frozenset[str]
    """Those of `items` that are no items to the game, but kinds of potion."""
    blocks: dict[str, Block]
    entities: frozenset[str]
    recipes: dict[str, list[Recipe]]
    remainders: dict[str, str]
    materials: dict[str, str]
    """The dig material of each block that minecraft-data has wrong."""
    tool_speeds: dict[str, dict[str, float]]
    drops: dict[str, list[Drop]]
    smelting: dict[str, SmeltingRecipe]
    """By the item that goes into the furnace."""
    fuels: dict[str, int]
    """Ticks that each fuel burns in a furnace, where one item takes 200."""
    natural: tuple[str, ...]
    """Blocks that the world generates and bots may gather."""
    crops: dict[str, Crop]
    """By block."""
    loot: dict[str, list[Drop]]
    """By the farm animal that drops it."""
    tending: tuple[AnimalProduct, ...]
    origins: dict[str, str]
    """For items that do not start from crafting, smelting or digging: mobs, farming or exploring."""

    @cached_property
    def families(self) -> dict[str, tuple[str, ...]]:
        """The members of each, such as the logs of any_log."""
        return {family: found for family in FAMILIES if (found := members(family, self.items))}

    @cached_property
    def stonecutting(self) -> dict[str, Items]:
        """By block, how many of each result one gives."""
        return read_cuts(self.items)

    @cached_property
    def brewing(self) -> dict[str, dict[str, str]]:
        """For each potion, what each ingredient makes of it."""
        return potions.brews(potions.kinds_in(self.version), self.items)

    def stack_size(self, item: str) -> int:
        """An unknown item, as from a mod, is taken to stack to 64. A family's members all stack alike."""
        item = self.families[item][0] if item in FAMILIES else item
        return self.items[item].stack_size if item in self.items else 64

    def slots(self, items: Items) -> int:
        """Inventory slots that the items fill."""
        return sum(-(-count // self.stack_size(item)) for item, count in items.items())

    def harvest_tools(self, block: str) -> tuple[str, ...]:
        """The tools without which the block drops nothing; empty if the hand will do."""
        return self.blocks[block].harvest_tools

    def dig_seconds(self, block: str, tool: str | None = None) -> float:
        """For a player on dry ground, without enchantments or effects."""
        facts = self.blocks[block]
        speed = self.tool_speeds.get(facts.material, {}).get(tool or "", 1)
        harvests = not facts.harvest_tools or tool in facts.harvest_tools
        return math.ceil(facts.hardness * (30 if harvests else 100) / speed) / 20

    def export(self) -> dict[str, Any]:
        """The corrected facts as JSON, for the Node side."""
        return {
            "version": self.version,
            "recipes": [_exported(recipe) for recipes in self.recipes.values() for recipe in recipes],
            "remainders": dict(self.remainders),
            "materials": dict(self.materials),
            "tool_speeds": dict(self.tool_speeds),
            "drops": {block: [asdict(drop) for drop in drops] for block, drops in self.drops.items()},
            "smelting": {item: asdict(smelting) for item, smelting in self.smelting.items()},
            "fuels": dict(self.fuels),
            "stonecutting": self.stonecutting,
            "brewing": potions.mixes(potions.kinds_in(self.version), self.items),
            "smithing": conversions("smithing", self.items),
        }


def load(version: str) -> GameData:
    """Raises versions.UnsupportedVersion or npm_files.MissingGameData."""
    return _load(versions.resolve(version))


@cache
def _load(version: str) -> GameData:
    item_rows = [row for row in npm_files.read_table(version, "items") if row["name"] != "air"]
    block_rows = npm_files.read_table(version, "blocks")
    names = {str(row["id"]): row["name"] for row in item_rows}
    sound_rows = npm_files.read_table(RULES["durability_from"].get(version, version), "items")
    durability = {row["name"]: row.get("maxDurability", 0) for row in sound_rows}
    items = {row["name"]: Item(row["stackSize"], durability[row["name"]]) for row in item_rows}
    mended = RULES["materials"]
    materials = {row["name"]: mended[row["material"]] for row in block_rows if row["material"] in mended}
    recipes: dict[str, list[Recipe]] = {}
    for recipe in read_recipes(version, list(items)):
        recipes.setdefault(recipe.result, []).append(recipe)
    kinds = [kind for kind in potions.kinds_in(version) if kind != potions.WATER]
    bottled = {potions.potion_name(kind, bottle): items[bottle] for kind in kinds for bottle in potions.BOTTLES}
    return GameData(
        version=version,
        items=items | bottled,
        potions=frozenset(bottled),
        blocks={
            row["name"]: Block(
                hardness=row["hardness"],
                material=materials.get(row["name"], row["material"]),
                harvest_tools=tuple(names[tool] for tool in row.get("harvestTools", ())),
                properties=_properties(row),
            )
            for row in block_rows
        },
        entities=frozenset(row["name"] for row in npm_files.read_table(version, "entities")),
        recipes=recipes,
        remainders=RULES["remainders"],
        materials=materials,
        tool_speeds=_tool_speeds(npm_files.read_table(version, "materials"), names),
        drops={row["name"]: [drop for drop in _drops(row, names) if drop.item in items] for row in block_rows},
        smelting=_smelting(items),
        fuels={item: ticks for text, ticks in reversed(RULES["fuels"]) for item in matching(text, items)},
        natural=matching("|".join(RULES["natural"]), (row["name"] for row in block_rows)),
        crops={block: Crop(crop["seed"], tuple(crop["gives"])) for block, crop in RULES["crops"].items()},
        loot={animal: [Drop(item, low, high, 1) for item, low, high in rows] for animal, rows in RULES["loot"].items()},
        tending=tuple(AnimalProduct(*row) for row in RULES["tending"]),
        origins={item: origin for origin, text in RULES["origins"].items() for item in matching(text, items)},
    )


def _tool_speeds(table: dict[str, dict[str, float]], names: dict[str, str]) -> dict[str, dict[str, float]]:
    """A material such as `leaves;mineable/hoe` takes each tool's best speed among its parts. The data says 1."""
    speeds: dict[str, dict[str, float]] = {material: {} for material in table}
    for material, best in speeds.items():
        for part in (material, *material.split(";")):
            for tool, speed in table[part].items():
                best[names[tool]] = max(speed, best.get(names[tool], 0))
    for material, tools, speed in RULES["tool_speeds"]:
        speeds[material] |= dict.fromkeys(matching(tools, names.values()), speed)
    return speeds


def _properties(block: dict[str, Any]) -> dict[str, tuple[str, ...]]:
    """A block's state ids count through its properties like digits, the last one fastest."""
    properties, number = {}, block["defaultState"] - block["minStateId"]
    for row in reversed(block["states"]):
        values = list(row.get("values", ("true", "false")))
        number, default = divmod(number, len(values))
        properties[row["name"]] = (values.pop(default), *values)
    return dict(reversed(properties.items()))


def _drops(block: dict[str, Any], names: dict[str, str]) -> list[Drop]:
    for rule in RULES["drops"]:
        if found := pattern(rule["block"]).fullmatch(block["name"]):
            return [Drop(fill(item, found), *numbers) for item, *numbers in rule["rows"]]
    return [Drop(names[item], 1, 1, 1) for item in map(str, block["drops"]) if item in names]


def _smelting(items: dict[str, Item]) -> dict[str, SmeltingRecipe]:
    return {
        item: SmeltingRecipe(result, food=table == "cooking", metal=bool(pattern(RULES["blasting"]).fullmatch(item)))
        for table in ("smelting", "cooking")
        for item, result in conversions(table, items).items()
    }


def _exported(recipe: Recipe) -> dict[str, Any]:
    rows = [[list(cell) for cell in row] for row in recipe.rows]
    layout = {"shape": rows} if recipe.shaped else {"ingredients": rows[0]}
    return {"result": recipe.result, "count": recipe.count, **layout}
