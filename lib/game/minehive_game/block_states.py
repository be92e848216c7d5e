"""Block states by the game's rules: which there are, and when the block that stands is the one that was asked for."""

import re
from functools import lru_cache

from minehive_game.data import GameData
from minehive_game.spots import OPPOSITE, STEPS
from minehive_game.words.names import MAX_NAME_CHARACTERS, block_name, either
from minehive_proto.world.block_states import BlockState
from minehive_proto.world.blueprints import Side

_ON_A_WALL = re.compile(r"wall_(?=torch|sign|hanging_sign|banner|head|skull|fan)")
# What a block turns into by itself, beside another of its kind or its fruit.
_GROWN = re.compile(r"(?<=_vines)_plant$|(?<=^bamboo)_sapling$|^attached_(?=melon|pumpkin)|(?<=dripleaf)_stem$")
MANY_SIDED = ("vine", "glow_lichen", "sculk_vein", "resin_clump")
COUNTED = ("candles", "pickles", "eggs", "layers", "flower_amount", "segment_amount")
_PLACED_FROM = {
    "wheat": "wheat_seeds",
    "carrots": "carrot",
    "potatoes": "potato",
    "beetroots": "beetroot_seeds",
    "melon_stem": "melon_seeds",
    "pumpkin_stem": "pumpkin_seeds",
    "sweet_berry_bush": "sweet_berries",
    "redstone_wire": "redstone",
    "tripwire": "string",
    "cocoa": "cocoa_beans",
    "cave_vines": "glow_berries",
    "torchflower_crop": "torchflower_seeds",
}
# What follows from a block's neighbours, from redstone, from time or from use, as "block property".
_WORKED_OUT = re.compile(
    r"\w+ (shape|snowy|distance|persistent|in_wall|occupied|instrument|signal_fire|stage|age|moisture)"
    r"|\w+ (thickness|tilt|berries|leaves|bottom|hatch|disarmed|sculk_sensor_phase|bloom|crafting)"
    r"|iron_\w*door open|tripwire\w* attached|attached_\w+ facing|\w*copper_bulb lit"
    r"|(tripwire|chorus_plant|\w*mushroom_(block|stem)) (north|east|south|west|up|down)"
    r"|(?!lever)\w+ (powered|power|triggered|enabled|extended|locked)"
    r"|\w+_(fence|pane|bars|wall|wire) (north|east|south|west|up)|\w*chest type|\w*(furnace|smoker|redstone_\w+) lit"
)


def check_state(state: BlockState, game: GameData) -> BlockState:
    """Returns it with the game's own name. Raises ValueError."""
    name = block_name(state.name, game)
    known = game.blocks[name].properties
    for key, value in state.properties.items():
        if key not in known:
            advice = f"Use {either(known)}." if known else "It has none: leave out the brackets."
            raise ValueError(f"{name} has no property {key[:MAX_NAME_CHARACTERS]!r}. {advice}")
        if value not in known[key]:
            raise ValueError(
                f"The {key} of {name} cannot be {value[:MAX_NAME_CHARACTERS]!r}. Use {either(known[key])}."
            )
    return BlockState(name, state.properties)


@lru_cache(maxsize=2048)
def standing_form(block: str) -> str:
    """Of a wall torch, it is the torch."""
    return _GROWN.sub("", _ON_A_WALL.sub("", block))


def item_for(block: str) -> str:
    """What it is placed from."""
    return _PLACED_FROM.get(form := standing_form(block), form)


def items_in(state: BlockState) -> int:
    named = state.properties
    if state.name in MANY_SIDED:
        return max(1, len(covered_sides(state)))
    return 2 if named.get("type") == "double" else next((int(named[key]) for key in COUNTED if key in named), 1)


def covered_sides(state: BlockState) -> tuple[Side, ...]:
    """Those of a vine or the like."""
    return tuple(side for side in STEPS if state.name in MANY_SIDED and state.properties.get(side) == "true")


def binding_properties(state: BlockState) -> dict[str, str]:
    """Without those that the game works out itself."""
    return {key: value for key, value in state.properties.items() if not _WORKED_OUT.fullmatch(f"{state.name} {key}")}


@lru_cache(maxsize=8192)
def matches(wanted: BlockState, found: BlockState) -> bool:
    is_same_block = wanted.name == found.name or standing_form(wanted.name) == standing_form(found.name)
    if found.name.endswith("_gate") and wanted.properties.get("facing") == OPPOSITE.get(
        found.properties.get("facing", ""), ""
    ):
        # A gate turns round when somebody opens it from behind.
        found = BlockState(found.name, {**found.properties, "facing": wanted.properties["facing"]})
    return is_same_block and (not wanted.properties or binding_properties(wanted).items() <= found.properties.items())
