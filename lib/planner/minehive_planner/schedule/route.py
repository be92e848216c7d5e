"""Puts one bot's chores in order and ties them to places: always the nearest chore that can start."""

import math
from collections import Counter
from dataclasses import dataclass, field
from functools import lru_cache

from minehive_game.crafting import Layout, take_layouts
from minehive_game.recipes import Recipe
from minehive_planner import sources, timing
from minehive_planner.chores import Chore, OwnFurnace, upstream
from minehive_planner.scene import STONE, Claims, Stuck, is_ore
from minehive_planner.schedule.gathering_trips import GatheringTrips
from minehive_planner.supply.bill import Bill
from minehive_planner.timing import Spot
from minehive_proto.basics import Items, Position
from minehive_proto.skills.building import PlaceBlock
from minehive_proto.skills.chests import Store, Take
from minehive_proto.skills.giving import Deliver
from minehive_proto.skills.making import Craft, Load, Unload
from minehive_proto.skills.skill import AnySkill

# A spare table is put down rather than walk back for longer than this.
SPARE_TABLE_SECONDS = 5.0
# What a chore is worth going out of the way for, or is put off by.
_LOAD_FIRST, _UNLOAD_LATER, _FILLER_LATER, _LAST = -10.0, 1.0, 3.0, 1e6


@dataclass(eq=False)
class Act:
    """A step without its number. It ends at `spot`, and `station` places its table or furnace."""

    work: AnySkill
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
        self._trips = GatheringTrips(bill.scene, taken, bill.stock.claims)
        self._spot = bill.bot.spot
        self._now = 0.0
        self._tables = [Station(spot, position) for spot, position in bill.scene.tables.items()]
        self._spare_tables = bill.tables
        self._own_furnaces: dict[OwnFurnace, Station] = {}
        self._route = Route()
        self._acts = self._route.before

    def route(self) -> Route:
        bill = self._bill
        waiting, done = [*bill.stock.fetches, *bill.chores], set[Chore]()
        for runs in sorted({chore.runs for chore in waiting if chore.kind == "load"}):
            for chore in upstream([chore for chore in waiting if chore.kind == "load" and chore.runs == runs]):
                chore.feeds_furnace = runs
        while waiting:
            ready = [chore for chore in waiting if chore.after <= done]
            self._scene.effort += 2 + len(waiting) // 16 + len(ready) // 2
            if not ready and bill.stock.receipt in done:
                raise Stuck
            if not ready:
                done.add(bill.stock.receipt)
                self._acts = self._route.after
                continue
            first = min(ready, key=lambda chore: self._reluctance(chore, ready)) if len(ready) > 1 else ready[0]
            chores = [chore for chore in ready if chore is first or _go_together(chore, first)]
            self._do(first, chores)
            done.update(chores)
            waiting = [chore for chore in waiting if chore not in done]
        return self._route

    def _reluctance(self, chore: Chore, ready: list[Chore]) -> float:
        if origin := chore.origin:
            seconds = self._trips.seconds_to(self._spot, origin)
            if origin == STONE:
                # The way to an ore gives stone for nothing.
                as_urgent = (other for other in ready if other.feeds_furnace or not chore.feeds_furnace)
                if any(other.origin and is_ore(other.origin) for other in as_urgent):
                    return _LAST
                return seconds + _FILLER_LATER / (1 + chore.feeds_furnace)
            if is_ore(origin):
                return seconds + _LOAD_FIRST * bool(chore.feeds_furnace)
            # A cow is milked before it is killed.
            return seconds + _FILLER_LATER * (chore.kind == "hunt")
        if chore.kind == "craft":
            return self._to_table()[0] if chore.operation and chore.operation.uses else 0.0
        if not (station := self._station(chore)):
            return _LOAD_FIRST if chore.kind == "load" else _LAST
        walk = timing.reach_seconds(self._spot, station.spot)
        if chore.kind == "unload":
            return max(walk, station.done_at - self._now) + _UNLOAD_LATER
        return walk + _LOAD_FIRST * (chore.kind == "load")

    def _do(self, chore: Chore, chores: list[Chore]) -> None:
        items, runs = sum((each.items for each in chores), Counter[str]()), sum(each.runs for each in chores)
        way, station = chore.operation, self._station(chore)
        if way and way.origin:
            for work, seconds, spot in self._trips.make(self._spot, way, chores):
                self._act(work, seconds, spot)
        elif way and isinstance(way.how, Recipe):
            self._craft(way.how, runs, items)
        elif way and chore.own_furnace:
            self._load(chore, way.result, chore.own_furnace, station or self._place(chore.own_furnace.block))
        elif chore.kind == "unload" and station:
            ((item, count),) = items.items()
            self._visit(station, Unload(item=item, count=count, furnace=station.position), timing.WINDOW_SECONDS)
        elif chore.cache and station:
            self._visit(station, Take(chest=chore.cache.position, items=items), timing.WINDOW_SECONDS)
        else:
            self._deliver(items)

    def _station(self, chore: Chore) -> Station | None:
        if chore.own_furnace in self._own_furnaces:
            return self._own_furnaces[chore.own_furnace]
        if cache := chore.own_furnace.standing if chore.own_furnace else chore.cache:
            batch = cache.furnace.batch if cache.furnace and not chore.own_furnace else None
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
            work = Craft(
                item=recipe.result, count=layout.count, runs=layout.runs, grid=layout.grid, table=table.position
            )
            self._visit(table, work, timing.CRAFT_SECONDS)

    def _load(self, chore: Chore, result: str, own_furnace: OwnFurnace, station: Station) -> None:
        (item,) = chore.items
        work = Load(
            item=item,
            count=chore.runs,
            result=result,
            fuel=chore.fuel,
            block=own_furnace.block,
            furnace=station.position,
        )
        self._visit(station, work, timing.WINDOW_SECONDS)
        station.done_at = self._now + chore.runs * timing.COOK_SECONDS[own_furnace.block]
        self._own_furnaces[own_furnace] = station

    def _deliver(self, items: Items) -> None:
        chest, player = self._scene.problem.chest, self._scene.problem.player
        if chest:
            self._visit(Station(self._scene.spot(chest)), Store(chest=chest, items=items), timing.WINDOW_SECONDS)
        elif player:
            work = Deliver(player=player.name, near=player.position, items=items)
            self._visit(Station(self._scene.spot(player.position)), work, timing.GIVE_SECONDS)

    def _place(self, block: str) -> Station:
        return Station(self._spot, placed=self._act(PlaceBlock(item=block), timing.PLACE_SECONDS, self._spot))

    def _visit(self, station: Station, work: AnySkill, seconds: float) -> None:
        walk = timing.reach_seconds(self._spot, station.spot)
        seconds += max(walk, station.done_at - self._now)
        self._act(work, seconds, station.spot if walk else self._spot).station = station.placed

    def _act(self, work: AnySkill, seconds: float, spot: Spot) -> Act:
        self._scene.effort += 3
        self._acts.append(Act(work, seconds, spot))
        self._now += seconds
        self._spot = spot
        return self._acts[-1]


def _go_together(chore: Chore, other: Chore) -> bool:
    """Stone is everywhere, so what a furnace does not wait for is dug while it burns."""
    if chore.kind == "take":
        return chore.cache is other.cache
    if chore.origin == STONE and (chore.feeds_furnace, chore.tool) != (other.feeds_furnace, other.tool):
        return False
    return chore.operation is other.operation is not None and chore.kind != "load"


@lru_cache(maxsize=4096)
def _layouts(recipe: Recipe, runs: int, items: tuple[tuple[str, int], ...]) -> list[Layout]:
    return take_layouts(recipe, runs, Counter(dict(items)))
