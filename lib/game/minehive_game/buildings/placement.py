"""How a block has to be put in to come out in a given state, by vanilla's rules."""

import re
from dataclasses import dataclass, replace

from minehive_game.block_states import binding_properties
from minehive_game.data import GameData
from minehive_game.spots import AROUND, OPPOSITE, STEPS
from minehive_proto.world.block_states import BlockState
from minehive_proto.world.blueprints import Side

AXES: dict[str, tuple[Side, ...]] = {"y": ("down", "up"), "x": ("west", "east"), "z": ("north", "south")}
# A click on these opens or replaces them, so nothing can be placed against them.
_NO_HOLD = re.compile(
    r"(air|water|lava|snow|vine|table|chest|barrel|furnace|smoker|door|gate|_bed|anvil|shulker_box|hopper|dropper"
    r"|dispenser|crafter|loom|stonecutter|grindstone|brewing_stand|beacon|lectern|note_block|jukebox|bell)$"
)
_FACES_AWAY = r"\w*(_stairs|_door|_gate|_bed|campfire|observer|_button|lever)"
_FACES_THE_PLACER = (
    r"\w*(chest|furnace|smoker|barrel|lectern|loom|pumpkin|jack_o_lantern|_terracotta|stonecutter|_bookshelf|beehive"
    r"|bee_nest|repeater|comparator|dispenser|dropper|piston|_trapdoor)"
)
_HANGS_ON_A_WALL = r"\w*(ladder|wall_torch|wall_sign)"
# What placing decides, as "block property=value". Any other property starts with the block's default.
_DECIDED = re.compile(
    r"\w+ (axis|facing|face|half|part|type|hanging|hinge|rotation|attachment|orientation|\w+_direction)=\w+"
)
_LAYABLE = re.compile(
    rf"({_FACES_AWAY}|{_FACES_THE_PLACER}|{_HANGS_ON_A_WALL}) facing=\w+|\w+ (axis|part)=\w+|\w+ waterlogged=false"
    r"|(?!small_dripleaf|pitcher)\w+ half=\w+|\w+_slab type=(top|bottom)"
    r"|\w*lantern hanging=\w+|\w*(button|lever) face=\w+"
)


@dataclass(frozen=True)
class Placement:
    against: tuple[Side, ...] = tuple(STEPS)
    """Where the block to click should lie."""
    otherwise: tuple[Side, ...] = tuple(STEPS)
    """Where it may lie, if there is none on those sides."""
    look: Side | None = None
    clicks_high: bool = False
    is_attached: bool = False
    """It falls off, or down, without the block that it was put against."""


def gives_hold(block: str, game: GameData) -> bool:
    return block in game.blocks and game.blocks[block].hardness != 0 and not _NO_HOLD.search(block)


def unlayable_property(state: BlockState, game: GameData) -> str | None:
    """One whose value no placement gives."""
    for key, value in binding_properties(state).items():
        named = f"{state.name} {key}={value}"
        is_default = value == game.blocks[state.name].properties[key][0] and key != "waterlogged"
        if not (_LAYABLE.fullmatch(named) or (is_default and not _DECIDED.fullmatch(named))):
            return key
    return None


def as_named(state: BlockState, guess: Placement) -> Placement:
    """The guess, overruled in all that the state names."""
    name, named = state.name, state.properties
    behind = OPPOSITE.get(named.get("facing", ""))
    if behind and re.fullmatch(_FACES_AWAY, name):
        guess = replace(guess, look=OPPOSITE[behind])
    elif behind and re.fullmatch(_FACES_THE_PLACER, name):
        guess = replace(guess, look=behind)

    walls = (behind,) if behind else AROUND
    if holders := _holders(state, walls):
        return replace(guess, against=holders, is_attached=True)
    half = named.get("half") or named.get("type")
    ends: tuple[Side, ...] = ("up",) if half == "top" else ("down",) if half == "bottom" else AXES["y"]
    if "axis" in named:
        sides = AXES[named["axis"]]
    elif name.endswith("_trapdoor") and named:  # put against a wall, it faces away from that
        sides = ends + walls
    elif half in ("top", "bottom"):
        sides = ends + AROUND
    else:
        return guess
    return replace(guess, against=sides, otherwise=sides, clicks_high=half == "top")


def _holders(state: BlockState, walls: tuple[Side, ...]) -> tuple[Side, ...]:
    """Where the block that carries it may lie, if its state tells."""
    named = state.properties
    if named.get("face") == "ceiling" or named.get("hanging") == "true":
        return ("up",)
    if named.get("face") == "floor" or named.get("hanging") == "false":
        return ("down",)
    is_on_a_wall = "facing" in named and re.fullmatch(rf"{_HANGS_ON_A_WALL}|\w*(button|lever)", state.name)
    return walls if is_on_a_wall or "face" in named else ()
