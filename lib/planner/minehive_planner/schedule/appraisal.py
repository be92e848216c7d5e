"""What one more kind would add to a bot's load: whole batches of work, and the trips and tools that kinds share."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from minehive_planner import timing
from minehive_planner.scene import Cache, Claims, Scene
from minehive_planner.schedule.track import Track
from minehive_planner.supply.prices import Prices
from minehive_planner.way import Origin, Way

# A bot has several furnaces burning, and works meanwhile.
WAITING_SHARE = 0.3
# The way between small deposits is judged by those that hold the first so many units.
SAMPLE_UNITS, SAMPLE_SITES = 16, 5
# Of the way there and back, since part of it lies on the way to somewhere else.
DETOUR_SHARE = 0.75
# No more kinds share a trip, as a bot has only so many slots. One that takes longer than this counts less.
MOST_SHARERS = 12
CHEAP_SECONDS = 30

Setup = Origin | str
"""A kind of place to go to, or a tool to make."""


class Cost(NamedTuple):
    seconds: float
    setups: frozenset[Setup] = frozenset()


class Recipes:
    """The cheapest way to each item. It is the same for all bots, which saves most of the work."""

    def __init__(self, scene: Scene, prices: Prices) -> None:
        self._scene, self._prices = scene, prices
        self._ways: dict[str, tuple[Way, float, list[tuple[tuple[str, ...], int]]] | None] = {}
        self._hops: dict[Origin, float] = {}

    def of(self, item: str) -> tuple[Way, float, list[tuple[tuple[str, ...], int]]] | None:
        """With the seconds of a run, and for each need its choices, the cheapest first."""
        if item not in self._ways:
            self._ways[item] = None
            for way in self._prices.ranked((item,), 1)[:1]:
                needs = [(self.cheapest_first(choices, cells), cells) for choices, cells in way.needs.items()]
                self._ways[item] = way, self._seconds(way), [need for need in needs if need[0]]
        return self._ways[item]

    def cheapest_first(self, choices: tuple[str, ...], count: int = 1) -> tuple[str, ...]:
        return tuple(sorted(self._scene.narrow(choices), key=lambda each: self._prices.item(each).of(max(6, count))))

    def _seconds(self, way: Way) -> float:
        seconds = way.seconds(way.tool) * max(1, way.units) + WAITING_SHARE * max(way.waits.values(), default=0)
        if not way.origin:
            return seconds
        seconds += way.units * (self._hop(way.origin) + self._prices.trip(way.origin)[2])
        if way.growth:
            seconds += way.growth.seconds(min(site.ripens_in for site in self._scene.sites[way.origin]))
        return seconds

    def _hop(self, origin: Origin) -> float:
        """The way from one deposit or herd to the next, for each unit."""
        if origin not in self._hops:
            sites = [site for _, site in self._scene.nearest(self._scene.bots[0].spot, origin)]
            here, seconds = sites.pop(0), 0.0
            units = here.count
            for _ in range(SAMPLE_SITES):
                if sites and units < SAMPLE_UNITS:
                    trips = [(timing.travel_seconds(here.spot, site.spot), site) for site in sites]
                    trip, here = min(trips, key=lambda trip: trip[0] / min(trip[1].count, SAMPLE_UNITS))
                    sites.remove(here)
                    units, seconds = units + here.count, seconds + trip
            self._hops[origin] = seconds / units + here.dive_seconds
        return self._hops[origin]


class Appraisal:
    """For one bot with its track so far. What that leaves over is free, and so are the places where it goes anyway."""

    def __init__(self, scene: Scene, recipes: Recipes, bot: Cache, track: Track | None, taken: Claims) -> None:
        self._scene, self._recipes, self._bot, self._taken = scene, recipes, bot, taken
        self._stock = Counter(bot.items)
        self._had = set(bot.items)
        for act in (*track.route.before, *track.route.after) if track else ():
            self._stock.subtract(act.work.spends)
            self._stock.update(act.work.gains)
            self._had.update(act.work.gains)
        self._sites = list(track.claims.units) if track else []
        self._setups: dict[Setup, float] = {site.origin: 0 for site in self._sites}
        self._costs: dict[tuple[str, int], Cost] = {}

    def ranks(self, items: Mapping[str, str], sharing: float) -> dict[str, float]:
        """Seconds for one of each, by name. With `sharing` at 1, a setup is spread over all that could use it."""
        costs = {name: self.cost(item, 1) for name, item in items.items()}
        self._scene.effort += len(self._costs) // 4
        sharers: dict[Setup, float] = {}
        for cost in costs.values() if sharing > 0 else ():
            for setup in cost.setups:
                sharers[setup] = sharers.get(setup, 0) + min(1, CHEAP_SECONDS / (1 + cost.seconds)) / len(cost.setups)
        shares = {each: 1 + sharing * (min(max(count, 1), MOST_SHARERS) - 1) for each, count in sharers.items()}
        by_setups = {
            setups: math.fsum(self._setup(each) / shares.get(each, 1) for each in setups)
            for setups in {cost.setups for cost in costs.values()}
        }
        return {name: cost.seconds + by_setups[cost.setups] for name, cost in costs.items()}

    def setup_seconds(self, setups: Iterable[Setup]) -> float:
        return math.fsum(map(self._setup, setups))

    def cost(self, item: str, count: int) -> Cost:
        if (count := count - self._in_stock(item)) <= 0:
            return Cost(0)
        if (item, count) not in self._costs:
            self._costs[item, count] = Cost(timing.GIVE_SECONDS * count)  # for a cycle, or what only others hold
            if recipe := self._recipes.of(item):
                self._costs[item, count] = self._by(*recipe, count)
        return self._costs[item, count]

    def _by(self, way: Way, each: float, needs: list[tuple[tuple[str, ...], int]], count: int) -> Cost:
        runs = -(-count // way.count)
        seconds = way.step_seconds + runs * each
        setups: set[Setup] = {way.origin} if way.origin and self._setups.get(way.origin) != 0 else set()
        for choices, cells in needs:
            choice = next((each for each in choices[1:] if self._stock.get(each, 0) >= cells * runs), choices[0])
            part = self.cost(choice, cells * runs)
            seconds += part.seconds
            setups |= part.setups
        for choices in (way.tools, *way.gear):
            if choices and self._had.isdisjoint(choices):
                for tool in self._scene.narrow(choices)[:1]:
                    setups |= {tool, *self.cost(tool, 1).setups}
        return Cost(seconds, frozenset(setups))

    def _in_stock(self, item: str) -> int:
        count = max(0, self._stock.get(item, 0))
        for cache in self._scene.keepers.get(item, ()):
            if not cache.worker:
                count += cache.items[item] - self._taken.items[cache, item]
        return count

    def _setup(self, setup: Setup) -> float:
        if setup not in self._setups:
            self._setups[setup] = self._detour(setup) if isinstance(setup, Origin) else self.cost(setup, 1).seconds
        return self._setups[setup]

    def _detour(self, origin: Origin) -> float:
        sites = (site for _, site in self._scene.nearest(self._bot.spot, origin))
        if not (site := next((site for site in sites if site.count > self._taken.units[site]), None)):
            return math.inf
        stops = (self._bot.spot, *(each.spot for each in self._sites))
        way = min(timing.travel_seconds(stop, site.spot) + timing.travel_seconds(site.spot, stop) for stop in stops)
        return DETOUR_SHARE * way + site.risk_seconds + timing.WINDOW_SECONDS
