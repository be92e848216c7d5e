"""Puts one bot's jobs in order and ties them to places: always the nearest job that can start."""

import math
from collections import Counter
from dataclasses import dataclass, field
from functools import lru_cache

from minehive_coop.planner import sources, timing
from minehive_coop.planner.bill import Bill
from minehive_coop.planner.jobs import Hearth, Job, upstream
from minehive_coop.planner.outings import Outings
from minehive_coop.planner.scene import STONE, Claims, Stuck, is_ore
from minehive_coop.planner.timing import Spot
from minehive_game.crafting import Layout, take_layouts
from minehive_game.recipes import Recipe
from minehive_proto import works
from minehive_proto.basics import Items, Position

# A spare table is put down rather than walk back for longer than this.
SPARE_TABLE_SECONDS = 5.0
# What a job is worth going out of the way for, or is put off by.
_LOAD_FIRST, _UNLOAD_LATER, _FILLER_LATER, _LAST = -10.0, 1.0, 3.0, 1e6


@dataclass(eq=False)
class Act:
    """A step without its number. It ends at `spot`, and `station` places its table or furnace."""

    work: works.Work
    seconds: float
    spot: Spot
    station: "Act | None" = None
    is_implied: bool = False
    """It is no step: its seconds go to the next one."""


@dataclass
class Station:
    spot: Spot
    position: Position | None = None
    placed: Act | None = None
    done_at: float = 0


@dataclass
class Route:
    """`before` the bot is handed what others bring, and `after`."""

    before: list[Act] = field(default_factory=list)
    after: list[Act] = field(default_factory=list)


class Router:
    def __init__(self, bill: Bill, taken: Claims) -> None:
        self._bill = bill
        self._scene = bill.scene
        self._outings = Outings(bill.scene, taken, bill.stock.claims)
        self._spot = bill.bot.spot
        self._now = 0.0
        self._tables = [Station(spot, position) for spot, position in bill.scene.tables.items()]
        self._spare_tables = bill.tables
        self._hearths: dict[Hearth, Station] = {}
        self._route = Route()
        self._acts = self._route.before

    def route(self) -> Route:
        bill = self._bill
        waiting, done = [*bill.stock.fetches, *bill.jobs], set[Job]()
        for runs in sorted({job.runs for job in waiting if job.kind == "load"}):
            for job in upstream([job for job in waiting if job.kind == "load" and job.runs == runs]):
                job.feeds_furnace = runs
        while waiting:
            ready = [job for job in waiting if job.after <= done]
            self._scene.effort += 2 + len(waiting) // 16 + len(ready) // 2
            if not ready and bill.stock.receipt in done:
                raise Stuck
            if not ready:
                done.add(bill.stock.receipt)
                self._acts = self._route.after
                continue
            first = min(ready, key=lambda job: self._reluctance(job, ready)) if len(ready) > 1 else ready[0]
            jobs = [job for job in ready if job is first or _go_together(job, first)]
            self._do(first, jobs)
            done.update(jobs)
            waiting = [job for job in waiting if job not in done]
        return self._route

    def _reluctance(self, job: Job, ready: list[Job]) -> float:
        if origin := job.origin:
            seconds = self._outings.seconds_to(self._spot, origin)
            if origin == STONE:
                # The way to an ore gives stone for nothing.
                as_urgent = (other for other in ready if other.feeds_furnace or not job.feeds_furnace)
                if any(other.origin and is_ore(other.origin) for other in as_urgent):
                    return _LAST
                return seconds + _FILLER_LATER / (1 + job.feeds_furnace)
            if is_ore(origin):
                return seconds + _LOAD_FIRST * bool(job.feeds_furnace)
            # A cow is milked before it is killed.
            return seconds + _FILLER_LATER * (job.kind == "hunt")
        if job.kind == "craft":
            return self._to_table()[0] if job.operation and job.operation.uses else 0.0
        if not (station := self._station(job)):
            return _LOAD_FIRST if job.kind == "load" else _LAST
        walk = timing.reach_seconds(self._spot, station.spot)
        if job.kind == "unload":
            return max(walk, station.done_at - self._now) + _UNLOAD_LATER
        return walk + _LOAD_FIRST * (job.kind == "load")

    def _do(self, job: Job, jobs: list[Job]) -> None:
        items, runs = sum((each.items for each in jobs), Counter[str]()), sum(each.runs for each in jobs)
        way, station = job.operation, self._station(job)
        if way and way.origin:
            for work, seconds, spot in self._outings.make(self._spot, way, jobs):
                self._act(work, seconds, spot)
        elif way and isinstance(way.how, Recipe):
            self._craft(way.how, runs, items)
        elif way and job.hearth:
            self._load(job, way.result, job.hearth, station or self._place(job.hearth.block))
        elif job.kind == "unload" and station:
            ((item, count),) = items.items()
            self._visit(station, works.Unload(item=item, count=count, furnace=station.position), timing.WINDOW_SECONDS)
        elif job.cache and station:
            self._visit(station, works.Take(chest=job.cache.position, items=items), timing.WINDOW_SECONDS)
        else:
            self._deliver(items)

    def _station(self, job: Job) -> Station | None:
        if job.hearth in self._hearths:
            return self._hearths[job.hearth]
        if cache := job.hearth.standing if job.hearth else job.cache:
            batch = cache.furnace.batch if cache.furnace and not job.hearth else None
            return Station(cache.spot, cache.position, done_at=batch.seconds_left if batch else 0)
        return None

    def _to_table(self) -> tuple[float, Station | None]:
        """None is a new one."""
        walks = ((timing.reach_seconds(self._spot, table.spot), table) for table in self._tables)
        walk, table = min(walks, key=lambda pair: pair[0], default=(math.inf, None))
        return (timing.PLACE_SECONDS, None) if self._spare_tables and walk > SPARE_TABLE_SECONDS else (walk, table)

    def _craft(self, recipe: Recipe, runs: int, items: Counter[str]) -> None:
        table = self._to_table()[1] if recipe.needs_table else Station(self._spot)
        if not table:
            self._spare_tables -= 1
            self._tables.append(table := self._place(sources.TABLE))
        for layout in _layouts(recipe, runs, tuple(items.items())):
            work = works.Craft(
                item=recipe.result, count=layout.count, runs=layout.runs, grid=layout.grid, table=table.position
            )
            self._visit(table, work, timing.CRAFT_SECONDS)

    def _load(self, job: Job, result: str, hearth: Hearth, station: Station) -> None:
        (item,) = job.items
        work = works.Load(
            item=item, count=job.runs, result=result, fuel=job.fuel, block=hearth.block, furnace=station.position
        )
        self._visit(station, work, timing.WINDOW_SECONDS)
        station.done_at = self._now + job.runs * timing.COOK_SECONDS[hearth.block]
        self._hearths[hearth] = station

    def _deliver(self, items: Items) -> None:
        chest, player = self._scene.problem.chest, self._scene.problem.player
        if chest:
            self._visit(Station(self._scene.spot(chest)), works.Store(chest=chest, items=items), timing.WINDOW_SECONDS)
        elif player:
            work = works.Deliver(to=player.name, near=player.position, items=items)
            self._visit(Station(self._scene.spot(player.position)), work, timing.GIVE_SECONDS)

    def _place(self, block: str) -> Station:
        return Station(self._spot, placed=self._act(works.Place(item=block), timing.PLACE_SECONDS, self._spot))

    def _visit(self, station: Station, work: works.Work, seconds: float) -> None:
        walk = timing.reach_seconds(self._spot, station.spot)
        seconds += max(walk, station.done_at - self._now)
        self._act(work, seconds, station.spot if walk else self._spot).station = station.placed

    def _act(self, work: works.Work, seconds: float, spot: Spot) -> Act:
        self._scene.effort += 3
        self._acts.append(Act(work, seconds, spot))
        self._now += seconds
        self._spot = spot
        return self._acts[-1]


def _go_together(job: Job, other: Job) -> bool:
    """Stone is everywhere, so what a furnace does not wait for is dug while it burns."""
    if job.kind == "take":
        return job.cache is other.cache
    if job.origin == STONE and (job.feeds_furnace, job.tool) != (other.feeds_furnace, other.tool):
        return False
    return job.operation is other.operation is not None and job.kind != "load"


@lru_cache(maxsize=4096)
def _layouts(recipe: Recipe, runs: int, items: tuple[tuple[str, int], ...]) -> list[Layout]:
    return take_layouts(recipe, runs, Counter(dict(items)))
