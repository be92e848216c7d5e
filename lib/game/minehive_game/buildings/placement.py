"""How a block has to be put in to come out in a given state, by vanilla's rules."""

import re
from dataclasses import dataclass, replace

from minehive_game.block_states import binding_properties
from minehive_game.data import GameData
from minehive_game.spots import AROUND, CLOCKWISE, OPPOSITE, STEPS
from minehive_proto.world.block_states import BlockState
from minehive_proto.world.blueprints import Side

AXES: dict[str, tuple[Side, ...]] = {"y": ("down", "up"), "x": ("west", "east"), "z": ("north", "south")}
_REPLACEABLE = re.compile(r"air|water|lava|(powder_)?snow|vine")
# A click on these works them, unless the builder sneaks.
_USABLE = re.compile(
    r"(table|chest|barrel|furnace|smoker|door|gate|_bed|anvil|shulker_box|hopper|dropper"
    r"|dispenser|crafter|loom|stonecutter|grindstone|brewing_stand|beacon|lectern|note_block|jukebox|bell|daylight_detector)$"
)
_FACES_AWAY = r"\w*(_stairs|_door|_gate|_bed|campfire|observer|_button|lever|grindstone)"
_FACES_THE_PLACER = (
    r"\w*(chest|furnace|smoker|barrel|lectern|loom|pumpkin|jack_o_lantern|_terracotta|stonecutter|_bookshelf|beehive"
    r"|bee_nest|repeater|comparator|dispenser|dropper|piston|_trapdoor)"
)
_HANGS_ON_A_WALL = r"\w*(ladder|wall_torch|wall_sign|wall_banner)"
# What clicks on a block step through, from the value that it is placed with.
_SETTINGS = {
    r"(?!iron_)\w+(door|_gate) open|lever powered|daylight_detector inverted": ("false", "true"),
    "repeater delay": ("1", "2", "3", "4"),
    "comparator mode": ("compare", "subtract"),
}
# What placing decides, as "block property=value". Any other property starts with the block's default.
_DECIDED = re.compile(
    r"\w+ (axis|facing|face|half|part|type|hanging|hinge|rotation|attachment|orientation|\w+_direction)=\w+"
)
_LAYABLE = re.compile(
    rf"({_FACES_AWAY}|{_FACES_THE_PLACER}|{_HANGS_ON_A_WALL}|\w*anvil|hopper) facing=\w+"
    r"|\w+ (axis|part)=\w+|\w+ waterlogged=false"
    r"|(?!small_dripleaf|pitcher)\w+ half=\w+|\w+_slab type=\w+|\w+_door hinge=\w+"
    r"|\w*lantern hanging=\w+|\w*(button|lever|grindstone) face=\w+"
)


@dataclass(frozen=True)
class Placement:
    against: tuple[Side, ...] = tuple(STEPS)
    """Where the block to click should lie."""
    otherwise: tuple[Side, ...] = tuple(STEPS)
    """Where it may lie, if there is none on those sides."""
    look: Side | None = None
    clicks_high: bool = False
    clicks_towards: Side | None = None
    """The half of the floor to click, which gives a door its hinge."""
    uses: int = 0
    """Clicks on the block once it stands."""
    is_attached: bool = False
    """It falls off, or down, without the block that it was put against."""


def carries(block: str, game: GameData) -> bool:
    return block in game.blocks and game.blocks[block].hardness != 0 and not _REPLACEABLE.fullmatch(block)


def gives_hold(block: str, game: GameData) -> bool:
    """To a builder who does not sneak."""
    return carries(block, game) and not _USABLE.search(block)


def unlayable_property(state: BlockState, game: GameData) -> str | None:
    """One whose value no placement gives."""
    for key, value in binding_properties(state).items():
        named = f"{state.name} {key}={value}"
        is_default = value == game.blocks[state.name].properties[key][0] and key != "waterlogged"
        is_set = _LAYABLE.fullmatch(named) or _settings(state.name, key) or _vine_sides(state)[:1] == (key,)
        if not (is_set or (is_default and not _DECIDED.fullmatch(named))):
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
    elif behind in CLOCKWISE and name.endswith("anvil"):
        guess = replace(guess, look=CLOCKWISE[behind])
    if "hinge" in named and guess.look in CLOCKWISE:
        right = CLOCKWISE[guess.look]
        guess = replace(guess, clicks_towards=right if named["hinge"] == "right" else OPPOSITE[right])
    turns = (values.index(value) for key, value in named.items() if value in (values := _settings(name, key)))
    guess = replace(guess, uses=sum(turns))

    walls = (behind,) if behind else AROUND
    if holders := _holders(state, walls):
        if name == "grindstone":  # it needs nothing to hang on
            return replace(guess, against=holders, otherwise=holders)
        return replace(guess, against=holders, is_attached=True)
    half = "bottom" if named.get("type") == "double" else named.get("half") or named.get("type")
    ends: tuple[Side, ...] = ("up",) if half == "top" else ("down",) if half == "bottom" else AXES["y"]
    if "axis" in named:
        sides = AXES[named["axis"]]
    elif name == "hopper" and behind:
        sides = (OPPOSITE[behind],) if behind in AROUND else AXES["y"]
    elif name.endswith("_trapdoor") and named:  # put against a wall, it faces away from that
        sides = ends + walls
    elif half in ("top", "bottom"):
        sides = ends + AROUND
    else:
        return guess
    return replace(guess, against=sides, otherwise=sides, clicks_high=half == "top")


def _settings(block: str, key: str) -> tuple[str, ...]:
    return next((values for form, values in _SETTINGS.items() if re.fullmatch(form, f"{block} {key}")), ())


def _vine_sides(state: BlockState) -> tuple[Side, ...]:
    return tuple(side for side in STEPS if state.name == "vine" and state.properties.get(side) == "true")


def _holders(state: BlockState, walls: tuple[Side, ...]) -> tuple[Side, ...]:
    """Where the block that carries it may lie, if its state tells."""
    named = state.properties
    if sides := _vine_sides(state):
        return sides
    if named.get("face") == "ceiling" or named.get("hanging") == "true":
        return ("up",)
    if named.get("face") == "floor" or named.get("hanging") == "false":
        return ("down",)
    is_on_a_wall = "facing" in named and re.fullmatch(rf"{_HANGS_ON_A_WALL}|\w*(button|lever)", state.name)
    return walls if is_on_a_wall or "face" in named else ()
