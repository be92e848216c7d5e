"""Simple buildings from words, with no model."""

import re
from dataclasses import dataclass

from minehive_game.buildings.formats.house import SMALLEST_BASE, House
from minehive_game.buildings.formats.shapes import Shape
from minehive_game.buildings.formats.sketch import OPENING, read_sketch
from minehive_game.buildings.validation import MAX_CELLS, MAX_SIDE, TOO_MANY_CELLS, check_blocks
from minehive_game.data import GameData
from minehive_game.spots import Spot, spot_of
from minehive_game.words.goals import BadGoal, parse_goal
from minehive_game.words.names import UnknownName, block_name
from minehive_game.words.points import POINT, read_place
from minehive_proto.basics import MAX_TEXT_CHARACTERS, Position
from minehive_proto.world.block_states import AIR
from minehive_proto.world.blueprints import Blueprint


@dataclass(frozen=True)
class _Kind:
    size: tuple[int, int, int]
    """Width, depth and height, where the words give none."""
    block: str
    is_room: bool = False
    is_house: bool = False


_HUT, _FLOOR = _Kind((5, 5, 3), "oak_planks", is_room=True), _Kind((5, 5, 1), "oak_planks")
_WALL = _Kind((5, 1, 3), "cobblestone")
_HOUSE, _BASE = (_Kind((9, depth, 4), "oak_planks", is_room=True, is_house=True) for depth in (7, 9))
_KINDS = dict.fromkeys(("hut", "cabin", "shed", "shelter"), _HUT) | {
    "house": _HOUSE,
    "cottage": _HOUSE,
    "base": _BASE,
    "tower": _Kind((3, 3, 6), "cobblestone", is_room=True),
    "wall": _WALL,
    "floor": _FLOOR,
    "platform": _FLOOR,
}
_EVERYDAY_NAMES = {"wood": "oak_planks", "wooden": "oak_planks", "plank": "oak_planks", "planks": "oak_planks"} | {
    "log": "oak_log",
    "logs": "oak_log",
    "cobble": "cobblestone",
}
_EXAMPLE = 'Write, for example, "a 5 by 5 cobblestone hut with a door at 10 64 -3".'
_NUMBER_WORDS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_PLACE = re.compile(rf"\bat ({POINT})")
BY = r" ?(?:[x*\u00d7]|-?by-?) ?"
_SIZE = re.compile(rf"(?<![0-9.-])([0-9]+){BY}([0-9]+)(?:{BY}([0-9]+))?")
_MEASURE = re.compile(r"(?<![0-9.-])([0-9]+)[ -](?:blocks?[ -])?(wide|long|deep|thick|high|tall)\b")
_SIZED_PART = re.compile(rf"(?:{_SIZE.pattern}|{_MEASURE.pattern}) (?!with |and )(?:\w+ )?(?:door|window|roof)s?\b")
_PART = re.compile(r"(?:(?P<count>[0-9]+) +)?(?P<material>.*?) *(?P<part>door|window|roof)(?P<plural>s?)")
_FILLER = re.compile(
    r"\b(?:please|build|make|construct|me|us|an?|the|some|small|little|simple|right|over|here|made|out|of|from)\b"
)
_SENTENCE = re.compile(rf"(?P<before>.*?)\b(?P<kind>{'|'.join(_KINDS)})\b(?P<after>.*?)(?:\bwith\b(?P<extras>.*))?")
_FORCE = re.compile(r"^\s*(?:--)?force[\s,:]+|[\s,](?:(?:by|with) |--)?forced?[\s.!]*$", re.IGNORECASE)
# Between the one who says "here" and the front wall.
_GAP = 2


def parse_building(text: str, at: Position | None, game: GameData) -> Blueprint | None:
    """None if the words are no building. One that names no place is put in front of `at`. Raises BadGoal."""
    if sketched := read_sketch(text, at):
        return check_blocks(sketched, game)
    words = plain(text)
    if len(words) > MAX_TEXT_CHARACTERS or _is_items(words, game):
        return None
    words = in_digits(words)
    place = _PLACE.search(words)
    words = _PLACE.sub(" ", words, count=1)
    size, measures = _SIZE.search(words), [(way, int(number)) for number, way in _MEASURE.findall(words)]
    rest = _FILLER.sub(" ", _MEASURE.sub(" ", _SIZE.sub(" ", words, count=1)))
    if not (found := _SENTENCE.fullmatch(rest)):
        return None
    kind = _KINDS[found["kind"]]
    material = re.sub(r",|\band\b", " ", f"{found['before']} {found['after']}").strip()
    if re.search("[0-9~]", material) and (size or place):
        raise BadGoal(f"A building takes a size in whole blocks, and a place of three numbers. {_EXAMPLE}")
    try:
        block = block_in(material, game) if material else kind.block
    except BadGoal:
        if size or place or measures:
            raise
        return None  # such as "wood for a house"
    if _SIZED_PART.search(words):
        raise BadGoal("Doors, windows and roofs take no size in words. Leave it out, or give a blueprint.")
    shape = _shape(kind, _size(kind, size, measures), block, found["extras"] or "", game)
    if kind is _BASE and (shape.width < SMALLEST_BASE[0] or shape.depth < SMALLEST_BASE[1] or shape.height < 3):
        raise BadGoal("A base must be at least {} by {}, and 3 high. Make it larger.".format(*SMALLEST_BASE))
    corner = _corner(shape, place, at)
    return check_blocks(House(shape, kind is _BASE).at(corner, game) if kind.is_house else shape.at(corner), game)


def stands_on_ground(text: str) -> bool:
    """Whether the building in these words gets a foundation. A platform or a wall may be meant to hang."""
    return bool(OPENING.match(text) or _is_house(text))


def takes_any_wood(text: str) -> bool:
    """Whether it is of oak only because the words name no wood."""
    return _is_house(text) and "oak" not in text.lower() and not OPENING.match(text)


def _is_house(text: str) -> bool:
    found = _SENTENCE.fullmatch(plain(text))
    return bool(found and _KINDS[found["kind"]].is_house)


def names_a_place(text: str) -> bool:
    return bool(_PLACE.search(plain(text)))


def without_force(text: str) -> str:
    """The text less the word that lets a building replace what stands on its site, at its start or its end."""
    rest = _FORCE.sub("", text, count=1)
    return text if rest == text else rest.rstrip(" ,")


def plain(text: str) -> str:
    return " ".join(text.replace("\ufeff", "").replace("\u2212", "-").lower().split()).strip("\"'").rstrip(".!")


def in_digits(words: str) -> str:
    for number, word in enumerate(_NUMBER_WORDS, start=1):
        words = re.sub(rf"\b{word}\b", str(number), words)
    return words


def _is_items(words: str, game: GameData) -> bool:
    """ "6 cobblestone wall" asks for items, but "a cobblestone wall" is to be built."""
    try:
        return not words.startswith(("a ", "an ")) and bool(parse_goal(words, game, for_hive=True))
    except BadGoal:
        return False


def block_in(words: str, game: GameData) -> str:
    """Oak stands for its planks, and quartz for its block."""
    name = _EVERYDAY_NAMES.get(words, words)
    for whole in (f"{name}_planks".replace(" ", "_"), f"{name}_block".replace(" ", "_")):
        if name not in game.blocks and whole in game.blocks:
            return whole
    try:
        return block_name(name, game)
    except UnknownName as unknown:
        raise BadGoal(str(unknown)) from None


def _axes(kind: _Kind, ways: set[str]) -> dict[str, int]:
    """Which of width, depth and height each word measures. That depends on which others stand beside it."""
    width, depth, height = range(3)
    axes = {"wide": width, "deep": depth, "high": height, "tall": height}
    if kind is _WALL:
        return axes | {"long": width, "thick": depth, "wide": depth if "long" in ways else width}
    axes["long"] = width if "deep" in ways and "wide" not in ways else depth
    if kind is _FLOOR:
        axes |= {"thick": height, "deep": height if {"long", "wide"} <= ways else depth}
    return axes


def _size(kind: _Kind, size: re.Match[str] | None, measures: list[tuple[str, int]]) -> tuple[int, int, int]:
    given: dict[int, int] = {}
    ways = {way for way, _ in measures}
    if size:
        order = (0, 2, 1) if kind is _WALL else (0, 1, 2)
        given = {axis: int(number) for axis, number in zip(order, size.groups(), strict=True) if number}
        ways |= {"long", "wide"}
    axes = _axes(kind, ways)
    for way, number in measures:
        if way not in axes:
            raise BadGoal("The walls of a hut or tower are 1 block thick. For thicker ones, give a blueprint.")
        if given.setdefault(axes[way], number) != number:
            raise BadGoal(f'"{number} {way}" does not fit the other sizes. Give length, width and height once each.')
    width, depth, height = (given.get(axis, usual) for axis, usual in enumerate(kind.size))
    if max(width, depth, height) > MAX_SIDE or width * depth * height > MAX_CELLS:
        raise BadGoal(TOO_MANY_CELLS)
    if min(width, depth, height) < 1:
        raise BadGoal(f"A building must be at least 1 block long, wide and high. {_EXAMPLE}")
    if kind.is_room and (min(width, depth) < 3 or height < 2):
        raise BadGoal("A hut or tower must be at least 3 by 3, and 2 high, to have room inside. Make it larger.")
    return width, depth, height


def _shape(kind: _Kind, size: tuple[int, int, int], block: str, extras: str, game: GameData) -> Shape:
    parts: dict[str, str | None] = {"roof": block, "door": AIR.name} if kind.is_room else {}
    if kind.is_house:
        door = block.replace("_planks", "_door")
        parts |= {"door": door if door != block and door in game.blocks else "oak_door", "window": "glass_pane"}
    counts: dict[str, int | None] = {}
    for extra in filter(None, map(str.strip, re.split(r",|\band\b|\bwith\b", extras))):
        found = _PART.fullmatch(extra)
        if not found or size[2] < 2 or (found["part"] == "roof" and not kind.is_room):
            raise BadGoal(
                f"{extra[:60]!r} cannot be added in words. A hut or tower can have a door, windows and a roof of "
                "another block, and a wall a door and windows. For more, give a blueprint."
            )
        material, part = found["material"], found["part"]
        if part in counts:
            raise BadGoal(f'The {part} is named twice. Name it once, with a count if you like, as in "2 oak doors".')
        counts[part] = int(found["count"]) if found["count"] else None if found["plural"] else 1
        if material == "no" or counts[part] == 0:
            parts[part], counts[part] = AIR.name if kind.is_room and part != "window" else None, 1
        elif part == "door":
            usual = parts[part] if kind.is_house else "oak_door"
            parts[part] = usual if material in ("", "wood", "wooden") else block_in(f"{material} door", game)
        else:
            parts[part] = block_in(material, game) if material else parts.get(part, AIR.name)
    doors, windows = counts.get("door", 1), counts.get("window")
    if counts.get("roof", 1) != 1:
        raise BadGoal("A hut or tower has one roof. For more, give a blueprint.")
    if doors not in ((1, 2) if kind.is_room else (1,)):
        raise BadGoal(
            'How many doors? A hut or tower can have "a door" or "2 doors", and a wall one. For more, give a blueprint.'
        )
    shape = Shape(*size, block, parts.get("roof"), parts.get("door"), parts.get("window"), doors == 2, windows)
    if "window" in counts and shape.window and (room := len(shape.window_places)) < (windows or 1):
        raise BadGoal(f"It has room for {room} window{'s' * (room != 1)}. Make it larger, or give a blueprint.")
    return shape


def _corner(shape: Shape, place: re.Match[str] | None, at: Position | None) -> Spot:
    if place:
        return spot_of(read_place(place[1]))
    if at is None:
        raise BadGoal(f"Say where to build it. {_EXAMPLE}")
    x, y, z = spot_of(at)
    return x - shape.width // 2, y, z + _GAP
