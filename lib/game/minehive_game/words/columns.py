"""A place on the map, as typed."""

import math
import re

WORLD_EDGE = 29_999_984
_NUMBER = r"([-+]?[0-9]{1,12}(?:\.[0-9]+)?)"
_COLUMN = re.compile(rf"\(?\s*{_NUMBER}(?:\s*[,/]\s*|\s+){_NUMBER}\s*\)?")


def parse_column(text: str) -> tuple[int, int]:
    """The x and z of the block in which the place lies."""
    if not (found := _COLUMN.fullmatch(text.strip())):
        raise ValueError(f"{text.strip()[:40]!r} is not a place. Give X and Z without the height, as in 120,-45.")
    x, z = (math.floor(float(number)) for number in found.groups())
    if max(abs(x), abs(z)) > WORLD_EDGE:
        raise ValueError(f"{x},{z} lies beyond the edge of the world, at {WORLD_EDGE:,}.")
    return x, z
