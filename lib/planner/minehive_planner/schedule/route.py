"""Puts one bot's chores in order and ties them to places: always the nearest chore that can start."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from minehive_planner import timing
from minehive_planner.chores import Chore, Delivering, Making, OwnFurnace, Reaping, Taking, Unloading, upstream
from minehive_planner.scene import STONE, Cache, Claims, Stuck, is_ore
from minehive_planner.schedule.gathering_trips import GatheringTrips
from minehive_planner.supply.bill import Bill
from minehive_planner.timing import Spot
from minehive_planner.way import STANDING_TABLE, TABLE, Origin, Portion
from minehive_proto.basics import Items, Position
from minehive_proto.skills.building import PlaceBlock
from minehive_proto.skills.chests import Store, Take
from minehive_proto.skills.giving import Deliver
from minehive_proto.skills.making import Unload
from minehive_proto.skills.skill import AnySkill

# What a chore is worth going out of the way for, or is put off by.
_LOAD_FIRST, _UNLOAD_LATER, _FILLER_LATER, _LAST = -10.0, 1.0, 3.0, 1e6
_SOW_FIRST = -1000.0


@dataclass(eq=False)
class RouteStep:
    """A step without its number. It ends at `spot`, and `station` places its table or furnace."""

    work: AnySkill
    seconds: float
    spot: Spot
    portion: Portion | None = None
    station: "RouteStep | None" = None
    is_implied: bool = False
    """It is no step: its seconds go to the next one."""


@dataclass
class Station:
    spot: Spot
    position: Position | None = None
    placed: RouteStep | None = None
    done_at: float = 0


class Field(NamedTuple):
    """What is growing for a bot, and the step that reaps it."""

    station: Station
    portion: Portion
    work: AnySkill
    seconds: float


@dataclass
class Route:
    """`before` the bot is handed what others bring, and `after`."""

    before: list[RouteStep] = field(default_factory=list)
    after: list[RouteStep] = field(default_factory=list)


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
        self._benches: dict[str, Station] = {}
        self._fields: dict[Making, list[Field]] = {}
        sowings = [chore for chore in bill.makings if chore.way.growth]
        self._for_sowing = {*sowings, *upstream(sowings)}
        self._route = Route()
        self._acts = self._route.before

    def route(self) -> Route:
        bill = self._bill
        waiting, done = [*bill.stock.fetches, *bill.chores], set[Chore]()
        loads = [chore for chore in bill.makings if chore.own_furnace]
        for runs in sorted({load.runs for load in loads}):
            for chore in upstream(load for load in loads if load.runs == runs):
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
            first = min(ready, key=lambda chore: self._rank(chore, ready)) if len(ready) > 1 else ready[0]
            chores = [chore for chore in ready if chore is first or _go_together(chore, first)]
            self._do(first, chores)
            done.update(chores)
            waiting = [chore for chore in waiting if chore not in done]
        return self._route

    def _rank(self, chore: Chore, ready: list[Chore]) -> float:
        """Plants grow while the bot does all else, so whatever leads to sowing comes first."""
        is_urgent = chore in self._for_sowing and not isinstance(chore, Reaping)
        return self._reluctance(chore, ready) + _SOW_FIRST * is_urgent

    def _reluctance(self, chore: Chore, ready: list[Chore]) -> float:
        match chore:
            case Making():
                return self._reluctance_to_make(chore, ready)
            case Taking():
                return timing.reach_seconds(self._spot, chore.chest.spot)
            case Unloading():
                return self._reluctance_to_wait(self._burning(chore.furnace))
            case Reaping():
                return max(self._reluctance_to_wait(each.station) for each in self._fields[chore.sowing])
        return _LAST

    def _reluctance_to_wait(self, station: Station) -> float:
        return max(timing.reach_seconds(self._spot, station.spot), station.done_at - self._now) + _UNLOAD_LATER

    def _reluctance_to_make(self, chore: Making, ready: list[Chore]) -> float:
        if chore.own_furnace:
            station = self._standing(chore.own_furnace)
            return _LOAD_FIRST + (timing.reach_seconds(self._spot, station.spot) if station else 0)
        if chore.way.bench:
            station = self._bench(chore.way.bench)
            return timing.reach_seconds(self._spot, station.spot) if station else timing.PLACE_SECONDS
        if not (origin := chore.way.origin):
            return self._to_table()[0] if chore.way.station == STANDING_TABLE else 0.0
        seconds = self._trips.seconds_to(self._spot, origin)
        if origin == STONE:
            # The way to an ore gives stone for nothing.
            as_urgent = (other for other in ready if other.feeds_furnace or not chore.feeds_furnace)
            if any(isinstance(other, Making) and other.way.origin and is_ore(other.way.origin) for other in as_urgent):
                return _LAST
            return seconds + _FILLER_LATER / (1 + chore.feeds_furnace)
        if is_ore(origin):
            return seconds + _LOAD_FIRST * bool(chore.feeds_furnace)
        # A cow is milked before it is killed.
        return seconds + _FILLER_LATER * chore.way.kills

    def _do(self, chore: Chore, chores: list[Chore]) -> None:
        items = sum((each.items for each in chores), Counter[str]())
        match chore:
            case Making():
                self._make(chore, [each for each in chores if isinstance(each, Making)], items)
            case Taking(chest=chest):
                self._visit(Station(chest.spot), Take(chest=chest.position, items=items), timing.WINDOW_SECONDS)
            case Unloading():
                ((item, count),), station = items.items(), self._burning(chore.furnace)
                self._visit(station, Unload(item=item, count=count, furnace=station.position), timing.WINDOW_SECONDS)
            case Reaping():
                for each in self._fields[chore.sowing]:
                    self._visit(each.station, each.work, each.seconds).portion = each.portion
            case Delivering():
                self._deliver(items)

    def _make(self, chore: Making, chores: list[Making], items: Items) -> None:
        way, furnace, runs = chore.way, chore.own_furnace, sum(each.runs for each in chores)
        if way.origin and way.growth:
            self._fields[chore] = list(self._sow(chore, way.origin))
            return
        if way.origin:
            for portion, seconds, spot in self._trips.make(self._spot, way.origin, chores, items):
                (work,) = way.steps(portion)
                self._act(work, way.step_seconds + seconds, spot).portion = portion
            return
        station = self._station_for(chore)
        block = furnace.block if furnace else ""
        portion = Portion(way, runs, station.spot.position, items, station.position, block, chore.fuel)
        steps, seconds = list(way.steps(portion)), sum(each.runs * way.seconds(each.tool) for each in chores)
        seconds += -runs % way.batch * way.seconds(chore.tool)
        for work in steps:
            self._visit(station, work, way.step_seconds + seconds / len(steps)).portion = portion
        if furnace:
            station.done_at = self._now + runs * way.waits[block]
            self._own_furnaces[furnace] = station

    def _sow(self, chore: Making, origin: Origin) -> Iterator[Field]:
        """What needs no sowing has been growing since the plan began."""
        way = chore.way
        for portion, _, spot in list(self._trips.make(self._spot, origin, [chore], chore.items)):
            *sowings, reaping = way.steps(portion)
            for work in sowings:
                if not self._bill.bot.may(type(work)):
                    raise Stuck
                self._visit(Station(spot), work, timing.SOW_SECONDS * sum(work.spends.values()))
            ripe = Station(spot, done_at=portion.wait_seconds + self._now * bool(sowings))
            yield Field(ripe, portion, reaping, portion.runs * max(1, way.units) * way.seconds(chore.tool))

    def _station_for(self, chore: Making) -> Station:
        """It is placed now if need be."""
        if chore.own_furnace:
            return self._standing(chore.own_furnace) or self._place(chore.own_furnace.block)
        if block := chore.way.bench:
            return self._bench(block) or self._benches.setdefault(block, self._place(block))
        table = self._to_table()[1] if chore.way.station == STANDING_TABLE else Station(self._spot)
        if not table:
            self._spare_tables -= 1
            self._tables.append(table := self._place(TABLE))
        return table

    def _standing(self, furnace: OwnFurnace) -> Station | None:
        cache = furnace.standing
        return self._own_furnaces.get(furnace) or (Station(cache.spot, cache.position) if cache else None)

    def _bench(self, block: str) -> Station | None:
        """None if the bot has yet to put its own down."""
        standing = self._bill.benches.chosen[block]
        return Station(standing.spot, standing.position) if standing else self._benches.get(block)

    def _burning(self, furnace: OwnFurnace | Cache) -> Station:
        if isinstance(furnace, OwnFurnace):
            return self._own_furnaces[furnace]
        batch = furnace.furnace.batch if furnace.furnace else None
        return Station(furnace.spot, furnace.position, done_at=batch.seconds_left if batch else 0)

    def _to_table(self) -> tuple[float, Station | None]:
        """None is a new one."""
        walks = ((timing.reach_seconds(self._spot, table.spot), table) for table in self._tables)
        walk, table = min(walks, key=lambda pair: pair[0], default=(math.inf, None))
        if self._spare_tables and walk > timing.SPARE_TABLE_SECONDS:
            return timing.PLACE_SECONDS, None
        return walk, table

    def _deliver(self, items: Items) -> None:
        chest, player = self._scene.problem.chest, self._scene.problem.player
        if chest:
            self._visit(Station(self._scene.spot(chest)), Store(chest=chest, items=items), timing.WINDOW_SECONDS)
        elif player:
            work = Deliver(player=player.name, near=player.position, items=items)
            self._visit(Station(self._scene.spot(player.position)), work, timing.GIVE_SECONDS)

    def _place(self, block: str) -> Station:
        return Station(self._spot, placed=self._act(PlaceBlock(item=block), timing.PLACE_SECONDS, self._spot))

    def _visit(self, station: Station, work: AnySkill, seconds: float) -> RouteStep:
        walk = timing.reach_seconds(self._spot, station.spot)
        seconds += max(walk, station.done_at - self._now)
        return self._act(work, seconds, station.spot if walk else self._spot, station.placed)

    def _act(self, work: AnySkill, seconds: float, spot: Spot, station: RouteStep | None = None) -> RouteStep:
        self._scene.effort += 3
        self._acts.append(RouteStep(work, seconds, spot, station=station))
        self._now += seconds
        self._spot = spot
        return self._acts[-1]


def _go_together(chore: Chore, other: Chore) -> bool:
    """Stone is everywhere, so what a furnace does not wait for is dug while it burns."""
    if isinstance(chore, Taking) and isinstance(other, Taking):
        return chore.chest is other.chest
    if not (isinstance(chore, Making) and isinstance(other, Making)) or chore.way is not other.way or chore.own_furnace:
        return False
    if chore.way.growth:
        return False
    return chore.way.origin != STONE or (chore.feeds_furnace, chore.tool) == (other.feeds_furnace, other.tool)
