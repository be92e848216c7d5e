"""Simple buildings from words, with no model."""

import math
import re
from dataclasses import dataclass

from minehive_game.buildings.cells import AIR, Spot
from minehive_game.buildings.checking import MAX_SIDE, TOO_LARGE, check_blueprint
from minehive_game.buildings.shapes import Shape
from minehive_game.data import GameData
from minehive_game.goals import BadGoal, parse_goal
from minehive_game.names import UnknownName, block_name
from minehive_proto.basics import MAX_TEXT_CHARACTERS, Position
from minehive_proto.blueprints import Blueprint


@dataclass(frozen=True)
class _Kind:
    size: tuple[int, int, int]
    """Width, depth and height, where the words give none."""
    block: str
    is_room: bool = False


_HUT, _FLOOR = _Kind((5, 5, 3), "oak_planks", is_room=True), _Kind((5, 5, 1), "oak_planks")
_WALL = _Kind((5, 1, 3), "cobblestone")
_KINDS = dict.fromkeys(("hut", "house", "cabin", "shed", "shelter"), _HUT) | {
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
_COORDINATE = r"(?:[xyz] ?[=:]? ?)?(-?[0-9]+(?:\.[0-9]+)?)"
_PLACE = re.compile(rf"\bat \(? ?{_COORDINATE}[ ,]+{_COORDINATE}[ ,]+{_COORDINATE} ?\)?")
_BY = r" ?(?:[x*\u00d7]|-?by-?) ?"
_SIZE = re.compile(rf"(?<![0-9.-])([0-9]+){_BY}([0-9]+)(?:{_BY}([0-9]+))?")
_MEASURE = re.compile(r"(?<![0-9.-])([0-9]+)[ -](?:blocks?[ -])?(wide|long|deep|high|tall)\b")
_FILLER = re.compile(
    r"\b(?:please|build|make|construct|me|us|an?|the|some|small|little|simple|right|over|here|made|out|of|from)\b"
)
_SENTENCE = re.compile(rf"(?P<before>.*?)\b(?P<kind>{'|'.join(_KINDS)})\b(?P<after>.*?)(?:\bwith\b(?P<extras>.*))?")
# Between the one who says "here" and the front wall.
_GAP = 2


def parse_building(text: str, at: Position | None, game: GameData) -> Blueprint | None:
    """None if the words are no building; `at` is what "here" means. Raises BadGoal."""
    words = " ".join(text.replace("\ufeff", "").lower().split()).strip("\"'").rstrip(".!")
    if len(words) > MAX_TEXT_CHARACTERS or _is_items(words, game):
        return None
    for number, word in enumerate(_NUMBER_WORDS, start=1):
        words = re.sub(rf"\b{word}\b", str(number), words)
    place = _PLACE.search(words)
    words = _PLACE.sub(" ", words, count=1)
    size, measures = _SIZE.search(words), {way: int(number) for number, way in _MEASURE.findall(words)}
    rest = _FILLER.sub(" ", _MEASURE.sub(" ", _SIZE.sub(" ", words, count=1)))
    if not (found := _SENTENCE.fullmatch(rest)):
        return None
    kind = _KINDS[found["kind"]]
    material = re.sub(r",|\band\b", " ", f"{found['before']} {found['after']}").strip()
    if re.search("[0-9~]", material) and (size or place):
        raise BadGoal(f"A building takes a size in whole blocks, and a place of three numbers. {_EXAMPLE}")
    try:
        block = _block(material, game) if material else kind.block
    except BadGoal:
        if size or place or measures:
            raise
        return None  # such as "wood for a house"
    shape = _shape(kind, _size(kind, size, measures), block, found["extras"] or "", game)
    return check_blueprint(shape.at(_corner(shape, place, at)), game)


def _is_items(words: str, game: GameData) -> bool:
    """ "6 cobblestone wall" asks for items, but "a cobblestone wall" is to be built."""
    try:
        return not words.startswith(("a ", "an ")) and bool(parse_goal(words, game))
    except BadGoal:
        return False


def _block(words: str, game: GameData) -> str:
    """Oak stands for its planks, and quartz for its block."""
    name = _EVERYDAY_NAMES.get(words, words)
    for whole in (f"{name}_planks".replace(" ", "_"), f"{name}_block".replace(" ", "_")):
        if name not in game.blocks and whole in game.blocks:
            return whole
    try:
        return block_name(name, game)
    except UnknownName as unknown:
        raise BadGoal(str(unknown)) from None


def _size(kind: _Kind, size: re.Match[str] | None, measures: dict[str, int]) -> tuple[int, int, int]:
    width, depth, height = kind.size
    if size and kind is _WALL:
        width, height, depth = int(size[1]), int(size[2]), int(size[3] or depth)
    elif size:
        width, depth, height = int(size[1]), int(size[2]), int(size[3] or height)
    lengthwise = measures.get("long")
    width = measures.get("wide", lengthwise if kind is _WALL and lengthwise is not None else width)
    depth = measures.get("deep", lengthwise if kind is not _WALL and lengthwise is not None else depth)
    height = measures.get("high", measures.get("tall", height))
    if max(width, depth, height) > MAX_SIDE:
        raise BadGoal(TOO_LARGE)
    if min(width, depth, height) < 1:
        raise BadGoal(f"A building must be at least 1 block long, wide and high. {_EXAMPLE}")
    if kind.is_room and (min(width, depth) < 3 or height < 2):
        raise BadGoal("A hut or tower must be at least 3 by 3, and 2 high, to have room inside. Make it larger.")
    return width, depth, height


def _shape(kind: _Kind, size: tuple[int, int, int], block: str, extras: str, game: GameData) -> Shape:
    parts: dict[str, str | None] = {"roof": block, "door": AIR} if kind.is_room else {}
    for extra in filter(None, map(str.strip, re.split(r",|\band\b|\bwith\b", extras))):
        found = re.fullmatch(r"(?:[0-9]+ +)?(.*?) *(door|window|roof)s?", extra)
        if not found or size[2] < 2 or (found[2] == "roof" and not kind.is_room):
            raise BadGoal(
                f"{extra[:60]!r} cannot be added in words. A hut or tower can have a door, windows and a roof of "
                "another block, and a wall a door and windows. For more, give a blueprint."
            )
        material, part = found.groups()
        if material == "no":
            parts[part] = AIR if kind.is_room and part != "window" else None
        elif part == "door":
            parts[part] = _block(f"{'oak' if material in ('', 'wood', 'wooden') else material} door", game)
        else:
            parts[part] = _block(material, game) if material else {"window": AIR, "roof": block}[part]
    return Shape(*size, block, parts.get("roof"), parts.get("door"), parts.get("window"))


def _corner(shape: Shape, place: re.Match[str] | None, at: Position | None) -> Spot:
    if place:
        x, y, z = (math.floor(float(number[:20])) for number in place.groups())
        return x, y, z
    if at is None:
        raise BadGoal(f"Say where to build it. {_EXAMPLE}")
    return math.floor(at.x) - shape.width // 2, math.floor(at.y), math.floor(at.z) + _GAP
