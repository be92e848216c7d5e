"""How a block has to be put in to come out in a given state, by vanilla's rules."""

import re
from dataclasses import dataclass, replace

from minehive_game.block_states import COUNTED, binding_properties, covered_sides
from minehive_game.data import GameData
from minehive_game.spots import AROUND, CLOCKWISE, OPPOSITE, STEPS, across
from minehive_proto.world.block_states import BlockState
from minehive_proto.world.blueprints import Side

AXES: dict[str, tuple[Side, ...]] = {"y": ("down", "up"), "x": ("west", "east"), "z": ("north", "south")}
_REPLACEABLE = re.compile(r"air|water|lava|(powder_)?snow|vine")
# A click on these works them, unless the builder sneaks.
USABLE = re.compile(
    r"(table|chest|barrel|furnace|smoker|door|gate|_bed|anvil|shulker_box|hopper|dropper"
    r"|dispenser|crafter|loom|stonecutter|grindstone|brewing_stand|beacon|lectern|note_block|jukebox|bell|daylight_detector"
    r"|repeater|comparator|_button|lever|_sign|_pot|cake|chiseled_bookshelf|respawn_anchor)$|^potted_"
)
_FACES_AWAY = (
    r"\w*(_stairs|_door|_gate|_bed|campfire|observer|_button|lever|grindstone|bell|decorated_pot"
    r"|calibrated_sculk_sensor)"
)
_FACES_THE_PLACER = (
    r"\w*(chest|furnace|smoker|barrel|lectern|loom|pumpkin|jack_o_lantern|_terracotta|stonecutter|_bookshelf|beehive"
    r"|bee_nest|repeater|comparator|dispenser|dropper|piston|_trapdoor|dripleaf|_petals|wildflowers|leaf_litter|_frame|_shelf"
    r"|wall_hanging_sign)"
)
_HANGS_ON_A_WALL = r"\w*(ladder|wall_torch|wall_sign|wall_banner|wall_head|wall_skull|wall_fan|tripwire_hook)"
_HANGS_FROM_ABOVE = r"\w+(?<!_wall)_hanging_sign|(cave|weeping)_vines\w*|hanging_roots|spore_blossom|pale_hanging_moss"
_POINTS_AWAY = r"\w*(_rod|_bud|_cluster|shulker_box)"
DEGREES_PER_ROTATION = 22.5
# What clicks on a block step through, from the value that it is placed with.
_SETTINGS = {
    r"(?!iron_)\w+(door|_gate) open|lever powered|daylight_detector inverted": ("false", "true"),
    "repeater delay": ("1", "2", "3", "4"),
    "note_block note": tuple(map(str, range(25))),
    "comparator mode": ("compare", "subtract"),
}
# What placing decides, as "block property=value". Any other property starts with the block's default.
_DECIDED = re.compile(
    r"\w+ (axis|facing|face|half|part|type|hanging|hinge|rotation|attachment|orientation|\w+_direction)=\w+"
)
_LAYABLE = re.compile(
    rf"({_FACES_AWAY}|{_FACES_THE_PLACER}|{_HANGS_ON_A_WALL}|{_POINTS_AWAY}|\w*anvil|hopper|cocoa) facing=\w+"
    rf"|\w+ (axis|part|rotation|attachment|attached|vertical_direction|waterlogged|{'|'.join(COUNTED)})=\w+"
    r"|\w*(campfire|candle) lit=\w+|water_cauldron level=3"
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
    yaw: float | None = None
    sneaks: bool = False
    needs_all: bool = False
    """It is put against each of its sides in turn."""
    is_attached: bool = False
    """It falls off, or down, without the block that it was put against."""


def carries(block: str, game: GameData) -> bool:
    return block in game.blocks and game.blocks[block].hardness != 0 and not _REPLACEABLE.fullmatch(block)


def gives_hold(block: str, game: GameData) -> bool:
    """To a builder who does not sneak."""
    return carries(block, game) and not USABLE.search(block)


def unlayable_property(state: BlockState, game: GameData) -> str | None:
    """One whose value no placement gives."""
    for key, value in binding_properties(state).items():
        named = f"{state.name} {key}={value}"
        is_default = value == game.blocks[state.name].properties[key][0]
        is_set = _LAYABLE.fullmatch(named) or _settings(state.name, key) or key in covered_sides(state)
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
    if "rotation" in named:  # a sign faces whoever places it, and a skull's 0 is half a turn from a sign's
        yaw = int(named["rotation"]) * DEGREES_PER_ROTATION + 180 * name.endswith(("_sign", "_banner"))
        guess = replace(guess, yaw=yaw % 360, sneaks=named.get("attached") == "true")
    if "vertical_direction" in named:
        guess = replace(guess, look=OPPOSITE[named["vertical_direction"]])
    if "hinge" in named and guess.look in CLOCKWISE:
        right = CLOCKWISE[guess.look]
        guess = replace(guess, clicks_towards=right if named["hinge"] == "right" else OPPOSITE[right])
    turns = (values.index(value) for key, value in named.items() if value in (values := _settings(name, key)))
    guess = replace(guess, uses=sum(turns))

    walls = (behind,) if behind else AROUND
    if holders := _holders(state, walls):
        if re.fullmatch(r"grindstone|\w*(_rod|shulker_box|_head|_skull)", name):  # they need nothing to hang on
            return replace(guess, against=holders, otherwise=holders)
        return replace(guess, against=holders, is_attached=True, needs_all=len(covered_sides(state)) > 1)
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


def _holders(state: BlockState, walls: tuple[Side, ...]) -> tuple[Side, ...]:
    """Where the block that carries it may lie, if its state tells."""
    named = state.properties
    if sides := covered_sides(state):
        return sides
    fixed = {named.get("face"), named.get("attachment")}
    is_hung = named.get("hanging") == "true" or named.get("vertical_direction") == "down"
    if "ceiling" in fixed or is_hung or re.fullmatch(_HANGS_FROM_ABOVE, state.name):
        return ("up",)
    if "floor" in fixed or named.get("hanging") == "false" or {"rotation", "vertical_direction"} & named.keys():
        return ("down",)
    if "facing" in named and state.name.endswith("wall_hanging_sign"):
        return across(walls[0])
    if "facing" in named and (state.name == "cocoa" or "attachment" in named):
        return (OPPOSITE[walls[0]],)
    is_on_a_wall = "facing" in named and re.fullmatch(
        rf"{_HANGS_ON_A_WALL}|{_POINTS_AWAY}|\w*(button|lever)", state.name
    )
    return walls if is_on_a_wall or "face" in named else ()
