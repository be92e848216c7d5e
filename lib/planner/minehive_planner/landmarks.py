"""The height of the ground, told from the nearest tree, field or herd."""

import math
from bisect import bisect_left
from collections.abc import Iterable

from minehive_proto.basics import Position


class Landmarks:
    def __init__(self, places: Iterable[Position]) -> None:
        self._marks = sorted((place.x, rank, place.z, place.y) for rank, place in enumerate(places))

    def height_at(self, x: float, z: float) -> float | None:
        """Of the nearest as the blocks go, and of equals the first. It looks east and west only as far as need be."""
        marks, best, height = self._marks, (math.inf, 0), None
        middle = bisect_left(marks, (x,))
        for side in (range(middle, len(marks)), range(middle - 1, -1, -1)):
            for index in side:
                mark_x, rank, mark_z, y = marks[index]
                if (across := abs(mark_x - x)) > best[0]:
                    break
                if (found := (across + abs(mark_z - z), rank)) < best:
                    best, height = found, y
        return height
