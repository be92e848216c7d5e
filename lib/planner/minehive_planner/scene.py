"""A problem, made ready for many tries: where things lie, and which operations can run at all."""

from collections import Counter
from dataclasses import dataclass, field

from minehive_game.data import GameData
from minehive_game.recipes import Choices
from minehive_planner import sources, timing
from minehive_planner.problem import Problem, Worker
from minehive_planner.sources import Operation
from minehive_planner.supply.ordering import possible
from minehive_planner.timing import Spot
from minehive_proto.basics import Items, Position
from minehive_proto.hive.surroundings import Furnace

Origin = tuple[bool, str]
STONE: Origin = (False, "stone")
FAST_TOOLS = ("stone_pickaxe", "stone_axe", "wooden_axe", "stone_shovel", "wooden_shovel")


class Stuck(Exception):
    """This way of sharing the work cannot be carried out."""


@dataclass(eq=False)
class Source:
    """A deposit or a herd."""

    origin: Origin
    count: int
    position: Position
    spot: Spot
    search_seconds: float
    risk_seconds: float


@dataclass(eq=False)
class Cache:
    """Where items are kept: a bot's inventory, a chest, or a furnace with its batch."""

    items: Items
    position: Position
    spot: Spot
    worker: Worker | None = None
    furnace: Furnace | None = None

    def may(self, *kinds: str) -> bool:
        return not self.worker or not any(kind in self.worker.barred for kind in kinds)


@dataclass
class Claims:
    """What some of the bots count on, so that no other does."""

    units: Counter[Source] = field(default_factory=Counter)
    items: Counter[tuple[Cache, str]] = field(default_factory=Counter)
    furnaces: set[Cache] = field(default_factory=set)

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
        self._landmarks = growing + [herd.position for herd in problem.herds]
        self._ground = max([d.position.y + d.cover for d in problem.deposits if d.cover], default=None)
        self.bots = [Cache(w.inventory, w.position, self.spot(w.position), w) for w in problem.workers]
        self.names = {bot: worker.name for bot, worker in zip(self.bots, problem.workers, strict=True)}
        self.tables = {self.spot(table): table for table in problem.tables}
        self.furnaces = [
            Cache({f.batch.item: f.batch.count} if f.batch else {}, f.position, self.spot(f.position), furnace=f)
            for f in problem.furnaces
        ]
        chests = [Cache(c.contents, c.position, self.spot(c.position)) for c in problem.chests if c.contents]
        self.caches = [*self.bots, *chests, *self.furnaces]
        self.keepers: dict[str, list[Cache]] = {}
        for cache in self.caches:
            for item in cache.items:
                self.keepers.setdefault(item, []).append(cache)
        self.sites: dict[Origin, list[Source]] = {}
        for deposit in problem.deposits:
            self._add((False, deposit.block), deposit.count, deposit.position, deposit.cover, deposit.search_seconds)
        for herd in problem.herds:
            self._add((True, herd.animal), herd.count, herd.position, 0, 0)
        self.stations = self._stations()
        wanted = [*problem.goal, *FAST_TOOLS]
        self.operations, self.reached = possible(
            sources.leading_to(wanted, game, self.offers), [*self.keepers, *self.stations]
        )
        self.ways: dict[str, list[Operation]] = {}
        for operation in self.operations:
            known = self.ways.setdefault(operation.result, [])
            if operation.kind != "collect" or all(way.how != operation.how for way in known):
                known.append(operation)
        self._narrowed: dict[Choices, Choices] = {}
        self._nearest: dict[tuple[Spot, Origin], list[tuple[float, Source]]] = {}

    def offers(self, operation: Operation) -> bool:
        return (not operation.origin or operation.origin in self.sites) and any(
            bot.may(operation.kind) for bot in self.bots
        )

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

    def spot(self, position: Position, cover: int = 0) -> Spot:
        """The ground is taken to be as high as at the nearest tree, field or herd."""
        mark = min(self._landmarks, key=lambda m: abs(m.x - position.x) + abs(m.z - position.z), default=None)
        ground = mark.y if mark else position.y if self._ground is None else self._ground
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
            sources.STANDING_TABLE: len(self.tables),
            sources.STANDING_FURNACE: sum(furnace.block == "furnace" for furnace in furnaces),
            sources.STANDING_COOKER: len(furnaces),
            sources.FUEL_INSIDE: sum(smelts_in(furnace, self.game) for furnace in furnaces),
        }
        return {station: count for station, count in counts.items() if count}


def is_ore(origin: Origin) -> bool:
    return origin[1].endswith("_ore")


def smelts_in(furnace: Furnace, game: GameData) -> int:
    """How many items its fuel will smelt, once its batch is done."""
    ticks = sum(game.fuels.get(item, 0) * count for item, count in (furnace.fuel or {}).items())
    waiting = furnace.batch.seconds_left / timing.COOK_SECONDS[furnace.block] if furnace.batch else 0
    return max(0, int(ticks / sources.SMELT_TICKS - waiting))
