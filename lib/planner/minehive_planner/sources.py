"""Every way of getting items that could serve a goal."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property

from minehive_game.data import GameData
from minehive_game.recipes import Choices, Recipe
from minehive_planner import timing
from minehive_proto.basics import Items

TABLE = "crafting_table"
# Not items of the game: what recipes use, as digs use a tool. A cooker is a furnace or a smoker.
STANDING_TABLE = "a standing table"
STANDING_FURNACE = "a standing furnace"
STANDING_COOKER = "a standing cooker"
FUEL_INSIDE = "fuel in a furnace"
TOOL_TIERS = ("wooden", "stone", "copper", "iron", "golden", "diamond", "netherite", "shears")
RAREST_DROP = 0.1
NEARLY_SURE = 0.9
SMELT_TICKS = 200


@dataclass(frozen=True)
class Yield:
    """One run uses up `units` blocks, plants or animals of the source. Milking uses up none."""

    source: str
    units: int


@dataclass(frozen=True, eq=False)
class Operation:
    """One run takes `needs` and gives `makes`; `uses` must be at hand and stays. `kind` is that of its step."""

    kind: str
    result: str
    needs: dict[Choices, int]
    makes: Items
    uses: str | None = None
    how: Recipe | Yield | None = None
    fuels: Choices = ()

    @cached_property
    def inputs(self) -> list[Choices]:
        return [*self.needs, *([(self.uses,)] if self.uses else []), *([self.fuels] if self.fuels else [])]

    @cached_property
    def count(self) -> int:
        return self.makes[self.result]

    @cached_property
    def origin(self) -> tuple[bool, str] | None:
        """Whether the source is an animal, and its name. A chicken is both an animal and an item."""
        return (self.kind in ("hunt", "tend"), self.how.source) if isinstance(self.how, Yield) else None


def useful_blocks(goal: Items, game: GameData) -> list[str]:
    """Blocks and crops worth surveying: for the goal, its stations and fuel, and the simplest tool for each block."""
    return sorted(set().union(*(blocks_for(item, game) for item in goal)))


@cache
def blocks_for(item: str, game: GameData) -> tuple[str, ...]:
    origins = {operation.origin for operation in leading_to([item], game, lambda way: is_simplest(way, game))}
    return tuple(sorted(source for is_animal, source in filter(None, origins) if not is_animal))


def is_simplest(operation: Operation, game: GameData) -> bool:
    """A dig is listed once for each tool that can do it."""
    how = operation.how
    return operation.kind != "collect" or (isinstance(how, Yield) and operation.uses == tools_for(how.source, game)[0])


def unit_seconds(kind: str, source: str, tool: str | None, game: GameData) -> float:
    return timing.block_seconds(source, tool, game) if kind == "collect" else timing.UNIT_SECONDS[kind]


def leading_to(
    goal: Iterable[str],
    game: GameData,
    allowed: Callable[[Operation], bool] = lambda _: True,
    narrow: Callable[[Choices], Iterable[str]] = lambda choices: choices,
) -> list[Operation]:
    """The allowed operations that the goal can come from, following only the choices that `narrow` leaves."""
    wanted = list(dict.fromkeys(goal))
    seen = set(wanted)
    found = []
    for item in wanted:
        for operation in filter(allowed, ways_to_get(game).get(item, ())):
            found.append(operation)
            for choices in operation.inputs:
                fresh = [choice for choice in narrow(choices) if choice not in seen]
                seen.update(fresh)
                wanted += fresh
    return found


@cache
def tools_for(block: str, game: GameData) -> tuple[str | None, ...]:
    """What can harvest the block, simplest first; None is the hand."""
    return tuple(sorted(game.harvest_tools(block), key=lambda tool: TOOL_TIERS.index(tool.split("_")[0]))) or (None,)


@cache
def ways_to_get(game: GameData) -> dict[str, list[Operation]]:
    ways: dict[str, list[Operation]] = {}
    for operation in (*_placing(), *_digging(game), *_farming(game), *_crafting(game), *_smelting(game)):
        ways.setdefault(operation.result, []).append(operation)
    return ways


def _placing() -> Iterator[Operation]:
    for block, station in ((TABLE, STANDING_TABLE), ("furnace", STANDING_FURNACE), ("smoker", STANDING_COOKER)):
        yield Operation("place", station, {(block,): 1}, {station: 1})
    yield Operation("place", STANDING_COOKER, {}, {STANDING_COOKER: 1}, STANDING_FURNACE)


def _digging(game: GameData) -> Iterator[Operation]:
    for block in game.natural:
        for drop in game.drops[block]:
            if drop.chance >= RAREST_DROP:
                dig = Yield(block, 1 if drop.chance >= NEARLY_SURE else math.ceil(1 / drop.chance))
                for tool in tools_for(block, game):
                    yield Operation("collect", drop.item, {}, {drop.item: drop.min}, tool, dig)


def _farming(game: GameData) -> Iterator[Operation]:
    for block, crop in game.crops.items():
        for item in crop.gives:
            yield Operation("harvest", item, {}, {item: 1}, None, Yield(block, 1))
    for animal, drops in game.loot.items():
        for drop in drops:
            animals = 1 if drop.min else math.ceil(2 / drop.max)
            yield Operation("hunt", drop.item, {}, {drop.item: drop.min or 1}, None, Yield(animal, animals))
    for way in game.tending:
        if game.items[way.tool].durability:
            yield Operation("tend", way.item, {}, {way.item: 1}, way.tool, Yield(way.animal, 1))
        else:
            yield Operation("tend", way.item, {(way.tool,): 1}, {way.item: 1}, None, Yield(way.animal, 0))


def _crafting(game: GameData) -> Iterator[Operation]:
    for item, recipes in game.recipes.items():
        for recipe in recipes:
            left = {game.remainders[c[0]]: cells for c, cells in recipe.needs.items() if c[0] in game.remainders}
            uses = STANDING_TABLE if recipe.needs_table else None
            yield Operation("craft", item, recipe.needs, {item: recipe.count, **left}, uses, recipe)


def _smelting(game: GameData) -> Iterator[Operation]:
    """Tools and armour are not melted down, and nothing is burnt that somebody would miss."""
    wood = [item for ending in ("_planks", "_log") for item in game.items if item.endswith(ending)]
    fuels = [item for item in ("coal", "charcoal", *wood, "stick") if item in game.fuels]
    inputs: dict[tuple[str, bool], list[str]] = {}
    for item in sorted(game.items, key=lambda item: not item.startswith("raw_")):
        if (smelting := game.smelting.get(item)) and not smelting.result.endswith("_nugget"):
            inputs.setdefault((smelting.result, smelting.food), []).append(item)
    for (result, is_food), items in inputs.items():
        station = STANDING_COOKER if is_food else STANDING_FURNACE
        burns = (*(fuel for fuel in fuels if fuel != result), FUEL_INSIDE)
        yield Operation("load", result, {tuple(items): 1}, {result: 1}, station, fuels=burns)
