"""Rough costs from where one bot stands, by which it chooses among recipes, kinds of wood and fuels."""

import math
from functools import partial
from typing import NamedTuple

from minehive_game.recipes import Choices
from minehive_planner import timing
from minehive_planner.scene import Cache, Claims, Scene
from minehive_planner.way import BENCHES, Growth, Origin, Way

TYPICAL_COUNT = 6
IDLING = 1.5


class Price(NamedTuple):
    """In seconds."""

    setup: float
    each: float

    def of(self, count: float = TYPICAL_COUNT) -> float:
        return self.setup + self.each * count


_NO_WAY = Price(math.inf, math.inf)
_KEPT = Price(2 * timing.GIVE_SECONDS, 1.0)


class Prices:
    def __init__(self, scene: Scene, bot: Cache, taken: Claims) -> None:
        self._scene = scene
        self._bot = bot
        self._taken = taken
        self._items: dict[str, Price] = {}
        self._ways: dict[Way, Price] = {}
        self._units: dict[Origin, int] = {}

    def item(self, item: str) -> Price:
        if item not in self._items:
            # A recipe cycle finds this, and is no way.
            self._items[item] = _KEPT if item in self._scene.keepers else _NO_WAY
            best = min(map(self.way, self._scene.ways.get(item, ())), key=Price.of, default=_NO_WAY)
            self._items[item] = self._items[item] if best == _NO_WAY else best
        return self._items[item]

    def ranked(self, choices: Choices, count: int) -> list[Way]:
        ways = [way for item in choices for way in self._scene.ways.get(item, ())]
        return ways if len(ways) < 2 else sorted(ways, key=lambda way: self.way(way).of(count))

    def units(self, origin: Origin) -> int:
        """The blocks, plants or animals that no other bot counts on."""
        if origin not in self._units:
            self._units[origin] = sum(site.count - self._taken.units[site] for site in self._scene.sites[origin])
        return self._units[origin]

    def trip(self, origin: Origin) -> tuple[float, float, float]:
        """To the nearest site that is left: the seconds, its depth, and the search for each block there."""
        for seconds, site in self._scene.nearest(self._bot.spot, origin):
            if site.count > self._taken.units[site]:
                return seconds, site.spot.depth, site.search_seconds
        return math.inf, 0, 0

    def bench(self, block: str) -> tuple[float, Cache | None]:
        """The nearest that stands and that no other bot counts on, and the seconds to it."""
        return self._scene.nearest_bench(block, self._bot.spot, self._taken)

    def own_bench(self, block: str) -> float:
        if block not in BENCHES:
            return math.inf
        return timing.PLACE_SECONDS + (0 if block in self._bot.items else self.item(block).of(1))

    def way(self, way: Way) -> Price:
        if way not in self._ways:
            self._scene.effort += 1
            setup, each = self._work(way)
            for choices, cells in way.needs.items():
                # For the many plants that a composter takes, shears pay.
                cost = partial(Price.of, count=max(TYPICAL_COUNT, cells))
                price = min(map(self.item, self._scene.narrow(choices)), key=cost, default=_NO_WAY)
                setup, each = setup + price.setup, each + price.each * cells
            for item, lasts in way.shared:
                price = self.item(item)
                setup, each = setup + price.setup, each + price.each / lasts
            self._ways[way] = Price(setup, each / way.count) if setup < math.inf else _NO_WAY
        return self._ways[way]

    def _work(self, way: Way) -> Price:
        seconds, _, search = self.trip(way.origin) if way.origin else (0, 0, 0)
        setup, each = way.step_seconds + seconds, (way.seconds(way.tool) + search) * max(1, way.units)
        if way.tool and self._bot.items.keys().isdisjoint(way.tools):
            setup += self.item(way.tool).of(1)
        for choices in filter(self._bot.items.keys().isdisjoint, way.gear):
            setup += min(self.item(item).of(1) for item in choices)
        if way.bench:
            setup += min(self.bench(way.bench)[0], self.own_bench(way.bench))
            # A furnace would have left the bot free meanwhile.
            each *= IDLING if way.batch > 1 else 1
        if way.growth and way.origin:
            wait = self._growth(way.growth, way.origin)
            return Price(setup + wait.setup, each + wait.each)
        if way.waits:
            furnace = 0 if way.station in self._scene.stations else self.item("furnace").of(1)
            return Price(setup + timing.WINDOW_SECONDS + furnace, each + max(way.waits.values()))
        return Price(setup, each)

    def _growth(self, growth: Growth, origin: Origin) -> Price:
        """A field that is small for the goal has to bear several times."""
        sites = self._scene.sites[origin]
        wait = growth.seconds(min(site.ripens_in for site in sites))
        outlay = sum(self.item(item).of(1) for item in growth.outlay)
        if not growth.seed or growth.most_plants == 1:
            return Price(wait + outlay, 0)
        return Price(wait + outlay, self.item(growth.seed).each + wait / max(site.count for site in sites) / 2)
