"""Which trees, veins, fields and herds one bot goes to, and what the way there yields."""

from collections.abc import Iterator
from itertools import islice

from minehive_planner import timing
from minehive_planner.chores import Making
from minehive_planner.scene import STONE, Claims, Scene, Source, Stuck, is_ore
from minehive_planner.timing import Spot
from minehive_planner.way import Origin, Portion
from minehive_proto.basics import Items

SITES_COMPARED = 6
# Below this height the rock is deepslate.
LOWEST_STONE = 8


class GatheringTrips:
    def __init__(self, scene: Scene, taken: Claims, mine: Claims) -> None:
        self._scene = scene
        self._taken = taken.units
        self._mine = mine.units
        self._spoil = 0
        """The cobblestone that the bot's shafts should have given it, and that no chore has counted on yet."""
        self._has_sunk_shaft = False
        self._vein: Spot | None = None
        self._milked: set[Source] = set()

    def seconds_to(self, start: Spot, origin: Origin) -> float:
        if self._is_all_around(start, origin):
            return 0.0
        return next((seconds for seconds, _ in self._trips(start, origin)), 0.0)

    def make(
        self, start: Spot, origin: Origin, chores: list[Making], items: Items
    ) -> Iterator[tuple[Portion, float, Spot]]:
        """One portion for each site, with its seconds and where it ends. The chores are of one way."""
        way, units = chores[0].way, chores[0].way.units
        runs = sum(chore.runs for chore in chores)
        each = sum(chore.runs * way.seconds(chore.tool) for chore in chores) / runs * max(1, units)
        while runs:
            trip, site = self._choose(start, origin, runs * units, chores[0])
            here = min(runs, max(1, self._left(site) // units)) if units else runs
            self._claim(site, here * units)
            near, spot, search = site.position, site.spot, site.search_seconds
            if self._is_all_around(start, origin):
                trip, near, spot, search = 0.0, start.position, start, 0.0
            if spot.depth > timing.SOIL_BLOCKS and any(chore.tool == "wooden_pickaxe" for chore in chores):
                trip *= timing.WOODEN_SLOWDOWN
            sunk = int(spot.depth - max(start.depth, timing.SOIL_BLOCKS))
            if is_ore(origin):
                sunk = max(0, sunk) + int(here * units * timing.ROCK_PER_ORE)
                self._vein = spot
            if sunk > 0 and spot.y >= LOWEST_STONE and way.tool and STONE in self._scene.sites:
                self._spoil += sunk
                self._has_sunk_shaft = True
            free = min(here, self._spoil) if origin == STONE else 0
            self._spoil -= free
            # What the bot should hold by then is filled in when the steps are written.
            held = 0 if origin == STONE and self._has_sunk_shaft else None
            wait = _wait_seconds(chores[0], site)
            portion = Portion(way, here, near, items, is_unseen=search > 0, held=held, wait_seconds=wait)
            yield portion, trip + (here - free) * (each + (search + site.dive_seconds) * units), spot
            start, runs = spot, runs - here

    def _choose(self, start: Spot, origin: Origin, units: int, chore: Making) -> tuple[float, Source]:
        """The site with the least travel for each unit that it has to give."""

        def cost(trip: tuple[float, Source]) -> float:
            seconds, site = trip
            seconds += _wait_seconds(chore, site)
            return (seconds + 1) / max(1, min(units, self._left(site))) + site.search_seconds + site.dive_seconds

        further = self._trips(start, origin)
        trips = list(islice(further, SITES_COMPARED))
        if self._scene.problem.loads or all(site.dive_seconds for _, site in trips):
            most = max((self._left(site) for _, site in trips if not site.dive_seconds), default=0)
            richer = (trip for trip in further if self._left(trip[1]) > most and not trip[1].dive_seconds)
            trips += islice(richer, 2 * SITES_COMPARED) if most < units else ()
        if not trips:
            raise Stuck
        self._scene.effort += 3
        return min(trips, key=cost)

    def _trips(self, start: Spot, origin: Origin) -> Iterator[tuple[float, Source]]:
        for seconds, site in self._scene.nearest(start, origin):
            if self._left(site) > 0:
                is_small = site.count < timing.ROOMY_DEPOSIT_BLOCKS
                if site.search_seconds and self._taken[site]:
                    seconds += site.search_seconds * self._taken[site]
                elif is_small and self._taken[site] and not origin.is_animal:
                    seconds += timing.CROWDING_SECONDS
                yield seconds, site

    def _claim(self, site: Source, units: int) -> None:
        """A chance drop may take more blocks than one small deposit has. One animal is kept alive for milking."""
        if not units and site not in self._milked:
            self._milked.add(site)
            self._mine[site] += 1
        for source in [site, *self._scene.sites[site.origin]] if units else ():
            if claimed := min(units, self._left(source)):
                self._mine[source] += claimed
                units -= claimed
            if not units:
                return
        if units:
            raise Stuck

    def _left(self, site: Source) -> int:
        """Once it is milked, the bot may kill the animal that it kept."""
        return site.count - self._taken[site] - self._mine[site] + (site in self._milked)

    def _is_all_around(self, start: Spot, origin: Origin) -> bool:
        is_in_rock = start.depth > timing.SOIL_BLOCKS or start == self._vein
        return origin == STONE and is_in_rock and start.y >= LOWEST_STONE


def _wait_seconds(chore: Making, site: Source) -> float:
    if not (growth := chore.way.growth):
        return 0
    if chore.way.units:  # they are planted already
        return growth.seconds(site.ripens_in)
    return growth.seconds(site.ripens_in, chore.runs, chore.items[growth.seed] or chore.runs, site.count)
