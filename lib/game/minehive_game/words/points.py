"""Coordinates as people type them: "1 64 -2", "(1, 64, -2)" or "x=1 z=-2 y=64"."""

import re

from minehive_game.words.goals import BadGoal
from minehive_proto.basics import Position

_NUMBER = r"-?[0-9]{1,12}(?:\.[0-9]{1,20})?"
_COORDINATE = rf"(?:[xyz] ?[=:]? ?)?{_NUMBER}"
_BETWEEN = "(?: ?[,;/] ?| )"
POINT = rf"[(\[]? ?{_COORDINATE}{_BETWEEN}{_COORDINATE}{_BETWEEN}{_COORDINATE}(?!\.?[0-9]) ?[)\]]?"
_LABELLED = re.compile(rf"(?:(?<![a-z])([xyz])\s*[=:]?\s*)?({_NUMBER})")


def coordinates_in(words: str) -> list[float]:
    """The numbers, with each three in the order x, y, z. Those without a label take the axes that are left."""
    found = _LABELLED.findall(words.lower())
    numbers: list[float] = []
    for start in range(0, len(found), 3):
        point = found[start : start + 3]
        labels = [label for label, _ in point if label]
        if repeated := [label for label in labels if labels.count(label) > 1]:
            raise BadGoal(f"The place has {repeated[0]} twice. Give x, y and z once each.")
        left = (axis for axis in "xyz" if axis not in labels)
        numbers += [number for _, number in sorted((label or next(left), float(typed)) for label, typed in point)]
    return numbers


def read_place(point: str) -> Position:
    """Of text that matches POINT. Raises BadGoal."""
    x, y, z = coordinates_in(point)
    return Position(x=x, y=y, z=z)


def parse_point(text: str) -> Position | None:
    words = " ".join(text.replace("\u2212", "-").lower().split())
    try:
        return read_place(words) if re.fullmatch(POINT, words) else None
    except BadGoal:
        return None
