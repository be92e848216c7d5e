"""The chests and furnaces that a goal's words name, as in "from the chest at 1 64 2"."""

import math
import re

from minehive_game.words.points import POINT, read_place
from minehive_proto.basics import Position

_CONTAINER = r"(?:(?:the|a|my|our) )?(?:double )?(?:chest|barrel|(?:shulker )?box|furnace|smoker)s? (?:at )?"
_PLACES = rf"(?P<places>{_CONTAINER}{POINT}(?:,? ?and (?:{_CONTAINER}|at )?{POINT})*)"
_FROM = r"(?:(?:using|with) (?:what(?: is|'s)|the (?:things|items|stuff|materials|fuel)) (?:in|from)|from|out of|using)"
_SOURCES = re.compile(rf",? ?\b{_FROM} {_PLACES}", re.IGNORECASE)
_TARGETS = re.compile(rf"\b(?:in|into|to) {_PLACES}", re.IGNORECASE)
# "Not from the chest at" must not offer it, and only a model could tell what else such a word is about.
_DENIAL = re.compile(r"\b(?:not|never|without|except|nothing|none|avoid|away|dont|\w+n't)\b", re.IGNORECASE)
_POINT = re.compile(POINT, re.IGNORECASE)


def split_sources(text: str) -> tuple[str, list[Position]]:
    """The words without those that name sources, and the sources. Raises BadGoal."""
    words = _plain(text)
    if not (sources := _places(_SOURCES, words)) or _DENIAL.search(words):
        return text, []
    return re.sub(" +(,?) *", r"\1 ", _SOURCES.sub(" ", words)).strip(" ,:"), sources


def targets_in(text: str) -> list[Position]:
    """Those that things go into. Raises BadGoal."""
    return _places(_TARGETS, _plain(_SOURCES.sub(" ", text)))


def places_in(text: str) -> list[Position]:
    """Whatever is said of them. Raises BadGoal."""
    points = (read_place(point) for point in _POINT.findall(_plain(text)))
    return [Position(**{axis: math.floor(value) for axis, value in point}) for point in points]


def _places(pattern: re.Pattern[str], words: str) -> list[Position]:
    return [place for found in pattern.finditer(words) for place in places_in(found["places"])]


def _plain(text: str) -> str:
    return re.sub(r"[^\S\r\n]+", " ", text.replace("\u2212", "-").replace("\u2019", "'"))
