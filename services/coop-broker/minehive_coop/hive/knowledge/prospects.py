"""What the chart of the land says about where to look: where a thing was seen, where it is not, and where it may be."""

from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from statistics import fmean

from minehive_game.biomes import INDIFFERENT, SUITS, Habitat, habitat_of, promise
from minehive_proto.basics import Position
from minehive_proto.world.measures import REGION_BLOCKS
from minehive_proto.world.surroundings import Region

# A place that nobody has charted is judged by the squares within so many blocks along each axis.
NEIGHBOURHOOD_BLOCKS = 64
# Heights are compared in steps of so many blocks.
HEIGHT_STEP = 8

Square = tuple[int, int]


class Prospects:
    """`others` are animals and whatever else no chart can rule out. Of a region's blocks, only those sought matter."""

    def __init__(self, regions: Iterable[Region], blocks: Collection[str], others: Collection[str]) -> None:
        self._regions = {_square(region.position.x, region.position.z): region for region in regions}
        self._blocks, self._has_others = set(blocks), bool(others)
        self._habitats = frozenset(filter(None, map(habitat_of, (*blocks, *others))))
        self._is_anywhere = not all(map(habitat_of, blocks))
        self._roaming = frozenset(filter(None, map(habitat_of, others)))

    def sightings(self) -> list[Position]:
        """The squares that held one of the blocks. Logs at sea are a wreck's."""
        holding = (region for region in self._regions.values() if not self._blocks.isdisjoint(region.blocks))
        return [
            region.position
            for region in holding
            if self._is_anywhere or _promise(self._habitats, region) >= INDIFFERENT
        ]

    def homes(self) -> list[Position]:
        """The squares whose biome suits one of the animals."""
        return [region.position for region in self._regions.values() if _promise(self._roaming, region) >= SUITS]

    def is_barren(self, place: Position, blocks: float) -> bool:
        """Whether all within so many blocks along each axis is charted, and holds nothing that is sought."""
        around = (self._regions.get(square) for square in _squares(place, blocks))
        return not self._has_others and all(region and self._blocks.isdisjoint(region.blocks) for region in around)

    def promise_at(self, place: Position) -> float:
        """Biomes are wide, so the land beyond the chart is most likely like that at its edge."""
        near = [region for square in _squares(place, NEIGHBOURHOOD_BLOCKS) if (region := self._regions.get(square))]
        return fmean(_promise(self._habitats, region) for region in near) if near else INDIFFERENT


def _promise(habitats: frozenset[Habitat], region: Region) -> float:
    return _best(habitats, (region.biome, *region.caves), int(region.position.y) // HEIGHT_STEP * HEIGHT_STEP)


@lru_cache(maxsize=4096)
def _best(habitats: frozenset[Habitat], biomes: tuple[str, ...], height: int) -> float:
    return max((promise(habitat, biomes, height) for habitat in habitats), default=INDIFFERENT)


def _square(x: float, z: float) -> Square:
    return int(x // REGION_BLOCKS), int(z // REGION_BLOCKS)


def _squares(place: Position, blocks: float) -> Iterator[Square]:
    (west, north), (east, south) = (_square(place.x + by, place.z + by) for by in (-blocks, blocks))
    return ((x, z) for x in range(west, east + 1) for z in range(north, south + 1))
