"""Area work from words, with no model: "clear 10 by 10 here", "dig a 3x3 tunnel 30 blocks north", "undo"."""

import re
from dataclasses import dataclass
from typing import Any

from minehive_game.block_states import item_for
from minehive_game.buildings.formats.words import BY, block_in, in_digits, plain
from minehive_game.buildings.placement import gives_hold
from minehive_game.buildings.validation import HIGHEST_Y, LOWEST_Y
from minehive_game.data import GameData
from minehive_game.land.survey import FALLING
from minehive_game.spots import STEPS, Spot, spot_of
from minehive_game.words.columns import WORLD_EDGE
from minehive_game.words.goals import BadGoal
from minehive_game.words.points import POINT, read_place
from minehive_proto.basics import MAX_TEXT_CHARACTERS, Position
from minehive_proto.world.land_jobs import LINES, LandJob, LandKind

MAX_SIDE = 48
MAX_LENGTH = 64
MAX_WIDTH = 5
# Between the one who says "here" and what would be dug from under them or built around them.
_GAP = 2


@dataclass(frozen=True)
class _Form:
    names: str
    example: str
    size: tuple[int, int, int]
    """Of an area: x, z and depth. Of a line: width, height and length."""


_FORMS: dict[LandKind, _Form] = {
    "tunnel": _Form("tunnel", "dig a 3x3 tunnel 30 blocks north", (1, 2, 16)),
    "bridge": _Form("bridge", "build a cobblestone bridge 20 blocks east", (3, 2, MAX_LENGTH)),
    "path": _Form("path|road", "make a path 20 blocks west", (1, 2, 16)),
    "light": _Form("^light(?: up)?|^torch up", "light up 24 by 24 here", (24, 24, 1)),
    "flatten": _Form("^flatten(?: out)?|^level(?! up)(?: out| off)?", "flatten 10 by 10 here", (10, 10, 1)),
    "fill": _Form("^fill(?: in| up)?", "fill 5 by 5 here with dirt", (7, 7, 1)),
    "clear": _Form("^clear(?! up)(?: out| away)?", "clear 10 by 10 here", (10, 10, 1)),
    "quarry": _Form("quarry|pit|hole|^excavate|^dig out", "dig a quarry 8 by 8, 10 deep", (8, 8, 8)),
    "field": _Form("field|farm", "make a 5 by 5 wheat field", (5, 5, 1)),
    "pen": _Form("pen|paddock|^fence (?:in|off)", "build a 7 by 7 pen", (7, 7, 1)),
}
_CROPS = {"wheat": "wheat", "carrot": "carrots", "potato": "potatoes", "beetroot": "beetroots"}
_UNDO = re.compile(
    r"(?:undo|revert)(?: (?:that|it|(?:the |your |my )?(?:last|latest|previous)"
    r"(?: one| goal| job| thing| build(?:ing)?)?|(?:goal )?(?P<id>[0-9a-f]{6,32})))?"
)
_THINGS = "(?:all )?(?:(?:of )?your (?:things|stuff|items|loot)|everything)"
_CHESTS = "(?:(?:the|our|your) )?(?:shared )?chests?"
_STOW = re.compile(
    rf"put (?:{_THINGS} away|away {_THINGS}|{_THINGS} in(?:to)? {_CHESTS})|(?:store|stow|deposit) {_THINGS}"
    rf"|empty your (?:pockets|inventory|inventories)(?: in(?:to)? {_CHESTS})?"
)
_SORT = re.compile(rf"(?:sort(?: out)?|organi[sz]e) {_CHESTS}(?: here)?")
# As in "wheat from the field" and "torches for my tunnel", which ask for something else.
_ASIDE = re.compile(r"\b(?:for|from|in|into|by|near|at|to|on|along|around|beside) (?:[a-z]+ ){0,2}$")
_CORNERS = re.compile(rf"\b(?:from|between) ({POINT}) ?(?:to|and) ({POINT})")
_PLACE = re.compile(rf"\b(at|from|to) ({POINT})")
_SIZE = re.compile(rf"(?<![0-9.-])([0-9]{{1,9}}){BY}([0-9]{{1,9}})(?:{BY}([0-9]{{1,9}}))?")
_MEASURE = re.compile(r"(?<![0-9.-])([0-9]{1,9})[ -](?:blocks?[ -])?(wide|long|deep|down|high|tall)\b")
_LENGTH = re.compile(r"(?<![0-9.-])\b([0-9]{1,9})(?: blocks?)?(?= |$)")
_HEADING = re.compile(r"\b(north|south|east|west)(?:wards?)?\b")
_LAND = re.compile(r"\b(?:land|ground|trees|plants|grass(?!.block)|holes?)\b")
_FILLER = re.compile(
    r"\b(?:please|dig|clear(?= a)|build|make|lay|plant|create|me|us|an?|the|this|that|some|small|little|right|over|here"
    r"|around|area|place|spot|patch|made|out|of|from|with|and|for|to|up|going|heading|across|river|water|gap"
    r"|ravine|blocks?|torches|animals?|sheep|cows?|pigs?|chickens?)\b|,"
)


def parse_land_job(text: str, here: Position, game: GameData) -> LandJob | None:
    """None if the words are no such work. Raises BadGoal."""
    words = re.sub("^please |,? please$", "", plain(text))
    spot = spot_of(here)
    if len(words) > MAX_TEXT_CHARACTERS:
        return None
    if undo := _UNDO.fullmatch(words):
        return LandJob(kind="undo", start=spot, end=spot, undoes=undo["id"] or "")
    if _STOW.fullmatch(words) or _SORT.fullmatch(words):
        return LandJob(kind="sort" if _SORT.fullmatch(words) else "stow", start=spot, end=spot)
    for kind, form in _FORMS.items():
        if named := re.search(rf"\b(?:{form.names})\b", words):
            before, after = words[: named.start()], words[named.end() :]
            return None if _ASIDE.search(before) else _Reading(kind, in_digits(f"{before} {after}"), game).job(spot)
    return None


def needs_here(text: str, game: GameData) -> bool:
    """Whether the work lies where it is asked for."""
    one, other = (parse_land_job(text, Position(x=x, y=64, z=0), game) for x in (0, 1))
    return one != other and not (one and one.kind == "undo")


class _Reading:
    def __init__(self, kind: LandKind, words: str, game: GameData) -> None:
        self._kind, self._words, self._game = kind, words, game
        self._example = f'Write, for example, "{_FORMS[kind].example}".'
        self._corners = [spot_of(read_place(point)) for pair in self._take(_CORNERS) for point in pair]
        self._places = {word: spot_of(read_place(point)) for word, point in self._take(_PLACE)}
        self._sizes = [int(number) for size in self._take(_SIZE) for number in size if number]
        self._measures = {way: int(number) for number, way in self._take(_MEASURE)}
        self._headings = self._take(_HEADING)
        self._follows_land = kind in ("clear", "fill", "flatten", "light") and bool(self._take(_LAND))
        self._numbers = [int(number) for number in self._take(_LENGTH)] if kind in LINES else []

    def _take(self, pattern: re.Pattern[str]) -> list[Any]:
        found = pattern.findall(self._words)
        self._words = pattern.sub(" ", self._words)
        return found

    def job(self, here: Spot) -> LandJob | None:
        rest = " ".join(_FILLER.sub(" ", self._words).split())
        is_measured = self._corners or self._sizes or self._measures or self._headings
        try:
            block = self._block(rest) if rest else None
        except BadGoal:
            if is_measured and len(rest.split()) <= 2:
                raise
            return None  # such as "fill a bucket" or "an iron farm"
        job = (self._line if self._kind in LINES else self._area)(here).model_copy(update={"block": block})
        for x, y, z in (job.start, job.end):
            if not LOWEST_Y < y < HIGHEST_Y or max(abs(x), abs(z)) >= WORLD_EDGE:
                raise BadGoal(f"That would reach outside the world. Keep y between {LOWEST_Y} and {HIGHEST_Y}.")
        return job

    def _block(self, words: str) -> str:
        kind, game = self._kind, self._game
        if kind == "field":
            if crop := _CROPS.get(re.sub("e?s$", "", words)):
                return crop
            raise BadGoal(f"A field can bear wheat, carrots, potatoes or beetroots. {self._example}")
        if kind == "pen":
            return block_in(re.sub(r"^wood(en)?\b", "oak", re.sub(r" ?fences?$", "", words)) + " fence", game)
        if kind not in ("fill", "flatten", "bridge", "path") or re.search("[0-9]", words):
            raise BadGoal(f"{words[:40]!r} was not understood. {self._example}")
        block = block_in(words, game)
        if item_for(block) not in game.items or not gives_hold(block, game):
            raise BadGoal(f"That cannot be made of {block}. Name a plain block, such as dirt or cobblestone.")
        if kind == "bridge" and FALLING.fullmatch(block):
            raise BadGoal(f"A bridge of {block} would fall. {self._example}")
        return block

    def _area(self, here: Spot) -> LandJob:
        kind, measures = self._kind, self._measures
        has_depth = len(self._sizes) > 2 or measures.keys() - {"wide", "long"}
        is_twice = self._corners and (self._sizes or measures or self._places)
        is_odd = len(self._corners) > 2 or len(self._sizes) > 3 or self._headings or self._places.keys() - {"at"}
        if is_twice or is_odd or (has_depth and kind != "quarry"):
            raise BadGoal(f'Give a size, or two corners as "from X Y Z to X Y Z". {self._example}')
        is_box = bool(self._corners) and kind in ("clear", "fill", "quarry") and not self._follows_land
        if self._corners:
            (west, east), (bottom, top), (north, south) = map(sorted, zip(*self._corners, strict=True))
        else:
            across, along, depth = (*self._sizes, *_FORMS[kind].size[len(self._sizes) :])
            across, along = measures.get("wide", across), measures.get("long", along)
            depth = next((count for way, count in measures.items() if way not in ("wide", "long")), depth)
            x, y, z = here
            gap = _GAP if kind in ("quarry", "field", "pen") else -(along // 2)
            west, y, north = self._places.get("at", (x - across // 2, y, z + gap))
            east, south = west + across - 1, north + along - 1
            bottom, top = (y - depth, y - 1) if kind == "quarry" else (y, y)
        sides, least = (east - west + 1, south - north + 1), 3 if kind == "pen" else 1
        if min(sides) < least or top < bottom or max(*sides, top - bottom + 1) > MAX_SIDE:
            raise BadGoal(f"An area may be {least} to {MAX_SIDE} blocks long and wide, and up to {MAX_SIDE} deep.")
        kind = "quarry" if is_box and kind == "clear" else kind
        return LandJob(kind=kind, start=(west, bottom, north), end=(east, top, south), is_box=is_box)

    def _line(self, here: Spot) -> LandJob:
        kind, measures, places = self._kind, self._measures, self._places
        width, height, length = (*self._sizes, *_FORMS[kind].size[len(self._sizes) :])[:3]
        lengths = [*self._numbers, *self._sizes[2:], *([measures["long"]] if "long" in measures else [])]
        if kind != "tunnel" and len(self._sizes) == 2:
            width, height, lengths = min(self._sizes), 2, [*lengths, max(self._sizes)]
        width, height = measures.get("wide", width), measures.get("high", measures.get("tall", height))
        ends = self._corners[1:] or [places[word] for word in places if word == "to"]
        if len(ends) + len(self._headings) != 1 or len(lengths) + len(ends) > 1 or {"deep", "down"} & measures.keys():
            raise BadGoal(f'Say one way and one length, or "from X Y Z to X Y Z". {self._example}')
        named = self._corners[0] if self._corners else places.get("at") or places.get("from")
        start = x, y, z = named or here
        if ends:
            end = ends[0]
        else:
            (dx, _, dz), length = (
                next(step for side, step in STEPS.items() if side in self._headings),
                [length, *lengths][-1],
            )
            start = x, y, z = named or (x + dx, y, z + dz)
            end = x + dx * (length - 1), y, z + dz * (length - 1)
        run = max(abs(end[0] - x), abs(end[2] - z))
        if not (length >= 1 and run < MAX_LENGTH and 1 <= width <= MAX_WIDTH and 2 <= height <= MAX_WIDTH):
            raise BadGoal(
                f"A {kind} may be up to {MAX_LENGTH} blocks long, {MAX_WIDTH} wide, and 2 to {MAX_WIDTH} high."
            )
        if kind != "path" and abs(end[1] - y) > run:
            raise BadGoal(f"That {kind} would be too steep to walk. It can rise or fall by one block for each ahead.")
        is_open = kind == "bridge" and not (ends or lengths)
        return LandJob(kind=kind, start=start, end=end, width=width, height=height, ends_ashore=is_open)
