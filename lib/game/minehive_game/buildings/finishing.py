"""What is done to a building once its blocks stand: water is poured, soil is tilled and sown, pots are planted."""

import math
import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache

from minehive_game.block_states import item_for
from minehive_game.buildings.placement import carries
from minehive_game.data import GameData
from minehive_game.spots import AROUND, Spot, beside
from minehive_proto.world.block_states import AIR, BlockState
from minehive_proto.world.blueprints import Manner

WATER, BUCKET = "water", "water_bucket"
# They are filled again and again.
MOST_BUCKETS = 3
TOOLS = ("wooden_hoe", "wooden_shovel", "flint_and_steel")
USES_PER_TOOL = 50
_DIRT = BlockState("dirt")
_FOR_FIRES = {("campfire", "false"): "wooden_shovel", ("candle", "true"): "flint_and_steel"}
_SOWN = re.compile(r"wheat|carrots|potatoes|beetroots|(attached_)?(melon|pumpkin)_stem|torchflower_crop|sugar_cane")

_Cells = Mapping[Spot, BlockState]


@dataclass(frozen=True)
class Touch:
    rough: BlockState
    """What is laid first."""
    item: str
    manner: Manner


@lru_cache(maxsize=4096)
def touch_for(state: BlockState) -> Touch | None:
    name, named = state.name, state.properties

    def without(key: str) -> BlockState:
        return BlockState(name, {other: value for other, value in named.items() if other != key})

    if name == WATER or named.get("waterlogged") == "true":
        return Touch(AIR if name == WATER else without("waterlogged"), BUCKET, "pour")
    if name in ("farmland", "dirt_path"):
        return Touch(_DIRT, "wooden_hoe" if name == "farmland" else "wooden_shovel", "click")
    if name.startswith("potted_"):
        plant = name.removeprefix("potted_").replace("azalea_bush", "azalea")
        return Touch(BlockState("flower_pot"), plant, "click")
    if name in ("water_cauldron", "lava_cauldron"):
        return Touch(BlockState("cauldron"), name.replace("cauldron", "bucket"), "click")
    if tool := _FOR_FIRES.get((name.rpartition("_")[2], named.get("lit", ""))):
        return Touch(without("lit"), tool, "click")
    return Touch(AIR, item_for(name), "place") if _SOWN.fullmatch(name) else None


def touches_in(cells: _Cells) -> dict[Spot, Touch]:
    """No tool works soil that has a block on it, so that is laid from an item."""
    touches = {spot: touch for spot, state in cells.items() if state.name != AIR.name and (touch := touch_for(state))}
    for spot in [spot for spot, touch in touches.items() if touch.rough == _DIRT]:
        above = cells.get(beside(spot, "up"), AIR)
        if above != AIR and not _SOWN.fullmatch(above.name):
            del touches[spot]
    return touches


def roughed(cells: _Cells, touches: Mapping[Spot, Touch]) -> _Cells:
    return {**cells, **{spot: touch.rough for spot, touch in touches.items()}} if touches else cells


def items_for_touches(touches: Iterable[Touch]) -> Counter[str]:
    items = Counter(touch.item for touch in touches)
    for item, count in items.items():
        if item in TOOLS:
            items[item] = math.ceil(count / USES_PER_TOOL)
        elif item.endswith("_bucket"):
            items[item] = min(count, MOST_BUCKETS)
    return items


def is_wet(state: BlockState) -> bool:
    return state.name == WATER or state.properties.get("waterlogged") == "true"


def leaking(wet: Collection[Spot], cells: _Cells, game: GameData, *, ground: int | None = None) -> set[Spot]:
    """Of the wet cells, each body of water that would run out somewhere. `ground` is a y that is taken to be solid."""

    def lets_out(spot: Spot) -> bool:
        return spot not in wet and spot[1] != ground and not carries(cells.get(spot, AIR).name, game)

    leaks = [spot for spot in wet if any(lets_out(beside(spot, side)) for side in (*AROUND, "down"))]
    found = set(leaks)
    for spot in leaks:  # it grows
        feeders = {beside(spot, side) for side in (*AROUND, "up")}
        leaks += (more := [each for each in feeders - found if each in wet])
        found.update(more)
    return found
