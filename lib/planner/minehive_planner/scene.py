"""A problem, made ready for many tries: where things lie, and which ways can be gone at all."""

import math
from collections import Counter
from dataclasses import dataclass, field

from minehive_game.data import GameData
from minehive_game.monsters import MONSTERS
from minehive_game.recipes import Choices
from minehive_game.smelting import COOK_SECONDS, SMELT_TICKS
from minehive_planner import timing
from minehive_planner.catalogue import leading_to, possible, shortcuts_for, sighted_ways
from minehive_planner.landmarks import Landmarks
from minehive_planner.problem import Problem, Worker
from minehive_planner.timing import Spot
from minehive_planner.way import (
    FUEL_INSIDE,
    STANDING_COOKER,
    STANDING_FURNACE,
    STANDING_SMELTER,
    STANDING_TABLE,
    Origin,
    Way,
    standing,
)
from minehive_proto.basics import Items, Position
from minehive_proto.skills.skill import AnySkill
from minehive_proto.world.surroundings import Furnace, Herd, Merchant

STONE = Origin("stone")
FAST_TOOLS = ("stone_pickaxe", "stone_axe", "wooden_axe", "stone_shovel", "wooden_shovel")


class Stuck(Exception):
    """This way of sharing the work cannot be carried out."""


@dataclass(eq=False)
class Source:
    """A deposit, a herd or a villager's offer."""

    origin: Origin
    count: int
    position: Position
    spot: Spot
    search_seconds: float
    risk_seconds: float
    ripens_in: float = 0
    dive_seconds: float = 0


@dataclass(eq=False)
class Cache:
    """Where items are kept: a bot's inventory, a chest, or a furnace with its batch."""

    items: Items
    position: Position
    spot: Spot
    worker: Worker | None = None
    furnace: Furnace | None = None

    def may(self, skill: type[AnySkill]) -> bool:
        worker = self.worker
        return not worker or (skill.kind not in worker.barred and (worker.has_silk_touch or not skill.needs_silk_touch))


@dataclass
class Claims:
    """What some of the bots count on, so that no other does."""

    units: Counter[Source] = field(default_factory=Counter)
    items: Counter[tuple[Cache, str]] = field(default_factory=Counter)
    furnaces: set[Cache] = field(default_factory=set)
    """And the benches that hold one bot's batch at a time."""

    def add(self, other: "Claims") -> None:
        self.units.update(other.units)
        self.items.update(other.items)
        self.furnaces |= other.furnaces

    def without(self, *others: "Claims") -> "Claims":
        rest = Claims(self.units.copy(), self.items.copy(), set(self.furnaces))
        for other in others:
            rest.units.subtract(other.units)
            rest.items.subtract(other.items)
            rest.furnaces -= other.furnaces
        return rest


class Scene:
    def __init__(self, problem: Problem, game: GameData) -> None:
        self.problem = problem
        self.game = game
        self.effort = 0
        """The work done on it so far. Unlike a clock, it ends a search at the same point on every machine."""
        growing = [d.position for d in problem.deposits if d.block.endswith("_log") or d.block in game.crops]
        walkers: list[Herd | Merchant] = [
            *(herd for herd in problem.herds if herd.animal not in MONSTERS),
            *problem.merchants,
        ]
        self._landmarks = Landmarks(growing + [each.position for each in walkers])
        self._ground = max([d.position.y + d.cover for d in problem.deposits if d.cover], default=None)
        self.bots = [Cache(w.inventory, w.position, self.spot(w.position), w) for w in problem.workers]
        self.names = {bot: worker.name for bot, worker in zip(self.bots, problem.workers, strict=True)}
        self.tables = {self.spot(table): table for table in problem.tables}
        self.benches: dict[str, list[Cache]] = {}
        for bench in problem.benches:
            self.benches.setdefault(bench.block, []).append(Cache({}, bench.position, self.spot(bench.position)))
        self.furnaces = [
            Cache({f.batch.item: f.batch.count} if f.batch else {}, f.position, self.spot(f.position), furnace=f)
            for f in problem.furnaces
        ]
        chests = [Cache(c.contents, c.position, self.spot(c.position)) for c in problem.chests if c.contents]
        spills = [Cache(spill.items, spill.position, self.spot(spill.position)) for spill in problem.spills]
        self.caches = [*self.bots, *chests, *spills, *self.furnaces]
        self.keepers: dict[str, list[Cache]] = {}
        for cache in self.caches:
            for item in cache.items:
                self.keepers.setdefault(item, []).append(cache)
        self.sites: dict[Origin, list[Source]] = {}
        has_small_tree = any(d.block.endswith("_log") and not timing.felling_toll(d) for d in problem.deposits)
        for deposit in problem.deposits:
            self._add(Origin(deposit.block), deposit.count, deposit.position, deposit.cover, deposit.search_seconds)
            self.sites[Origin(deposit.block)][-1].ripens_in = deposit.ripens_in
            self.sites[Origin(deposit.block)][-1].risk_seconds += has_small_tree * timing.felling_toll(deposit)
            self.sites[Origin(deposit.block)][-1].dive_seconds = deposit.dive_seconds
        self.spared: Counter[Origin] = Counter()
        for herd in problem.herds:
            self.spared[Origin(herd.animal, is_animal=True)] += herd.spared
            self._add(Origin(herd.animal, is_animal=True), herd.count, herd.position, 0, 0)
            self.sites[Origin(herd.animal, is_animal=True)][-1].ripens_in = herd.ripens_in
        for merchant in problem.merchants:
            for offer in merchant.offers or ():
                self._add(Origin(merchant.name_of(offer)), offer.left, merchant.position, 0, 0)
        self.sighted = sighted_ways(game, problem) + shortcuts_for(problem.goal, {*self.keepers, *self.benches}, game)
        self.stations = self._stations()
        offered = leading_to([*problem.goal, *FAST_TOOLS], game, self.offers, sighted=self.sighted)
        self.possible, self.reached = possible(offered, [*self.keepers, *self.stations])
        self.ways: dict[str, list[Way]] = {}
        """By result, and each with only the first tool that can be had for it."""
        for way in self.possible:
            if not any(map(way.differs_by_tool, known := self.ways.setdefault(way.result, []))):
                known.append(way)
        self._narrowed: dict[Choices, Choices] = {}
        self._nearest: dict[tuple[Spot, Origin], list[tuple[float, Source]]] = {}

    def offers(self, way: Way) -> bool:
        if way.patience > self.problem.patience or way.result in self.problem.load.shunned:
            return False
        return (not way.origin or way.origin in self.sites) and any(bot.may(way.skill) for bot in self.bots)

    def narrow(self, choices: Choices) -> Choices:
        if choices not in self._narrowed:
            self._narrowed[choices] = tuple(item for item in choices if item in self.reached)
        return self._narrowed[choices]

    def nearest(self, start: Spot, origin: Origin) -> list[tuple[float, Source]]:
        """The sites of one kind, each with the seconds that it takes to get there."""
        if (start, origin) not in self._nearest:
            trips = [(timing.travel_seconds(start, s.spot) + s.risk_seconds, s) for s in self.sites[origin]]
            self._nearest[start, origin] = sorted(trips, key=lambda trip: trip[0] + trip[1].search_seconds)
            self.effort += len(trips) // 16
        return self._nearest[start, origin]

    def nearest_bench(self, block: str, start: Spot, taken: Claims) -> tuple[float, Cache | None]:
        """Of those that stand and are free, with the seconds that it takes to get there."""
        free = (bench for bench in self.benches.get(block, ()) if bench not in taken.furnaces)
        trips = ((timing.reach_seconds(start, bench.spot), bench) for bench in free)
        return min(trips, key=lambda trip: trip[0], default=(math.inf, None))

    def spot(self, position: Position, cover: int = 0) -> Spot:
        """The ground is taken to be as high as at the nearest tree, field or herd."""
        if (ground := self._landmarks.height_at(position.x, position.z)) is None:
            ground = position.y if self._ground is None else self._ground
        below = ground - position.y
        return Spot(position.x, position.y, position.z, max(cover, below if below > timing.DIP_BLOCKS else 0))

    def _add(self, origin: Origin, count: int, position: Position, cover: int, search_seconds: float) -> None:
        near_danger = any(position.distance_to(d.position) <= timing.DANGER_RADIUS for d in self.problem.dangers)
        site = Source(
            origin, count, position, self.spot(position, cover), search_seconds, near_danger * timing.DANGER_SECONDS
        )
        self.sites.setdefault(origin, []).append(site)

    def _stations(self) -> Items:
        """What stands, and how many items the fuel that is already in the furnaces will smelt."""
        furnaces = self.problem.furnaces
        counts = {
            STANDING_TABLE: len(self.tables),
            STANDING_FURNACE: sum(furnace.block == "furnace" for furnace in furnaces),
            STANDING_COOKER: sum(furnace.block != "blast_furnace" for furnace in furnaces),
            STANDING_SMELTER: sum(furnace.block != "smoker" for furnace in furnaces),
            FUEL_INSIDE: sum(smelts_in(furnace, self.game) for furnace in furnaces),
            **{standing(block): len(places) for block, places in self.benches.items()},
        }
        return {station: count for station, count in counts.items() if count}


def is_ore(origin: Origin) -> bool:
    return origin.name.endswith("_ore")


def smelts_in(furnace: Furnace, game: GameData) -> int:
    """How many items its fuel will smelt, once its batch is done."""
    ticks = sum(game.fuels.get(item, 0) * count for item, count in (furnace.fuel or {}).items())
    waiting = furnace.batch.seconds_left / COOK_SECONDS[furnace.block] if furnace.batch else 0
    return max(0, int(ticks / SMELT_TICKS - waiting))
