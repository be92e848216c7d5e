"""Reads the coordinates that an option was given."""

from minehive._errors import BadInput
from minehive_game.words.points import parse_point
from minehive_proto.basics import Position


def point_of(option: str, text: str) -> Position:
    if point := parse_point(text):
        return point
    raise BadInput(f"{option} takes three numbers, such as {option} 10,64,-3, and {text.strip()[:60]!r} is not that.")
