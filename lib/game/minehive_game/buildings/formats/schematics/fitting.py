"""Makes a schematic one that bots can build in this version of the game, and says where that departs from the file."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import cache

from minehive_game.block_states import binding_properties, covered_sides
from minehive_game.buildings.cells import Cells
from minehive_game.buildings.finishing import WATER, is_wet, leaking, touch_for
from minehive_game.buildings.formats.schematics.reading import Schematic
from minehive_game.buildings.placement import carries, unlayable_property
from minehive_game.buildings.validation import can_be_laid, flaws
from minehive_game.data import GameData
from minehive_game.spots import Spot, beside
from minehive_game.words.goals import BadGoal
from minehive_proto.basics import sum_up_items
from minehive_proto.world.block_states import AIR, BlockState

MOST_NAMED = 5
# Past this share of blocks that the game does not have, what is left is no longer the building.
MOST_UNKNOWN = 0.05
# In 1.14 the old stone slab became the smooth one, and a new block took its name.
NEW_STONE_SLAB = 1901
# Names that one block has had.
_RENAMED = (
    ("grass", "short_grass"),
    ("grass_path", "dirt_path"),
    ("sign", "oak_sign"),
    ("wall_sign", "oak_wall_sign"),
    ("chain", "iron_chain"),
)
_FOR_OPERATORS = re.compile(r"\w*command_block|structure_block|jigsaw|test_\w*block|barrier|light|\w*spawner|vault")
_PLAIN_FORMS = {
    r"powder_snow_cauldron": "cauldron",
    r"\w*candle_cake": "cake",
    r"kelp\w*|\w*seagrass|bubble_column": WATER,
}


def with_current_names(schematic: Schematic, game: GameData) -> Cells:
    names = {old: new for pair in _RENAMED for old in pair for new in pair if new in game.blocks}
    if schematic.data_version < NEW_STONE_SLAB:
        names["stone_slab"] = "smooth_stone_slab"

    @cache
    def renamed(state: BlockState) -> BlockState:
        is_filled = state.name == "cauldron" and state.properties.get("level", "0") != "0"
        return BlockState("water_cauldron" if is_filled else names.get(state.name, state.name), state.properties)

    return {spot: renamed(state) for spot, state in schematic.cells.items()}


def fitted(cells: Cells, game: GameData) -> tuple[Cells, list[str]]:
    """The cells, and a sentence for each kind of departure. Raises BadGoal."""
    _refuse_unknown(cells, game)
    nearest = cache(lambda state: _nearest(state, game))
    departures = defaultdict[str, Counter[str]](Counter)
    fitting = {}
    for spot, state in cells.items():
        fitting[spot], why = nearest(state)
        if why:
            departures[why][state.name] += 1
    for spot, (state, why) in (_without_leaks(fitting, game) | _without_loose_sides(fitting, game)).items():
        departures[why][fitting[spot].name] += 1
        fitting[spot] = state
    while any(state != AIR for state in fitting.values()) and (loose := dict(flaws(fitting, game))):
        for spot in loose:
            departures["Left out, for lack of a hold or of their other half"][fitting[spot].name] += 1
            fitting[spot] = AIR
    told = [f"{why}: {_told(blocks)}." for why, blocks in departures.items()]
    if all(state == AIR for state in fitting.values()):
        raise BadGoal(f"The file has no block that bots can lay. {' '.join(told)}")
    return fitting, told


def _without_leaks(cells: Cells, game: GameData) -> dict[Spot, tuple[BlockState, str]]:
    wet = {spot for spot, state in cells.items() if is_wet(state)}
    leaks = leaking(wet, cells, game, ground=min(y for _, y, _ in cells) - 1)
    dry = {spot: touch.rough for spot in leaks if (touch := touch_for(cells[spot]))}
    return {spot: (state, "Left dry, since the water could run out") for spot, state in dry.items()}


def _without_loose_sides(cells: Cells, game: GameData) -> dict[Spot, tuple[BlockState, str]]:
    """A vine can grow down where there is no wall, but cannot be put there."""
    pruned = {}
    for spot, state in cells.items():
        sides = covered_sides(state) if state.properties else ()
        loose = [s for s in sides if beside(spot, s) in cells and not carries(cells[beside(spot, s)].name, game)]
        if 0 < len(loose) < len(sides):
            named = {key: "false" if key in loose else value for key, value in state.properties.items()}
            pruned[spot] = BlockState(state.name, named), "Laid only on the sides that have a wall"
    return pruned


def left_behind(schematic: Schematic) -> list[str]:
    entities = [f"Left out, since they are no blocks: {_told(schematic.entities)}."] * bool(schematic.entities)
    count = schematic.filled_blocks
    return entities + [f"Laid empty or blank: {count} with contents, writing, a pattern or a skin."] * bool(count)


def _refuse_unknown(cells: Cells, game: GameData) -> None:
    blocks = Counter(state.name for state in cells.values() if state != AIR)
    unknown = Counter({name[:80]: count for name, count in blocks.items() if name not in game.blocks})
    modded = Counter({name: count for name, count in unknown.items() if ":" in name})
    if modded or unknown.total() > MOST_UNKNOWN * blocks.total():
        source = "from a mod" if modded else f"that Minecraft {game.version} does not have"
        commonest = (modded or unknown).most_common(1)[0][0]
        raise BadGoal(
            f"The file has blocks {source}: {_told(modded or unknown)}. Replace each, as with "
            f"--replace {commonest}=stone, or with air to leave it out."
        )


def _nearest(state: BlockState, game: GameData) -> tuple[BlockState, str]:
    """What is laid for it, and how that differs."""
    name = state.name
    if state == AIR:
        return AIR, ""
    if name == WATER and state.properties.get("level", "0") != "0":
        return AIR, "Left out, since it flows"
    if _FOR_OPERATORS.fullmatch(name):
        return AIR, "Left out, since only an operator can place them"
    if name not in game.blocks:
        return AIR, f"Left out, since Minecraft {game.version} does not have them"
    if plain := next((plain for form, plain in _PLAIN_FORMS.items() if re.fullmatch(form, name)), None):
        return BlockState(plain), "Laid without what is in or on them"
    if not can_be_laid(state, game):
        return AIR, "Left out, since bots cannot place them"
    # Other versions and mods have properties that this game lacks.
    known = game.blocks[name].properties
    properties = {key: value for key, value in binding_properties(state).items() if value in known.get(key, ())}
    dropped = []
    while key := unlayable_property(BlockState(name, properties), game):
        dropped.append(key)
        del properties[key]
    return BlockState(name, properties), f"Laid without setting {', '.join(sorted(dropped))}" if dropped else ""


def _told(counts: Mapping[str, int]) -> str:
    return sum_up_items(dict(Counter(counts).most_common()), MOST_NAMED)
