"""Joins the bots' tracks with hand-overs, and finds when it all ends."""

import heapq
from collections import Counter

from minehive_planner import timing
from minehive_planner.scene import Cache, Stuck
from minehive_planner.schedule.draft import PlanDraft
from minehive_planner.schedule.route import RouteStep
from minehive_planner.schedule.track import pickaxe_uses
from minehive_planner.supply.toolbox import DEEP_BLOCKS
from minehive_planner.timing import Spot, travel_seconds
from minehive_proto.skills.giving import Give
from minehive_proto.skills.walking import Go

Parcels = dict[Cache, Counter[str]]

# A shorter way is left to the hand-over itself.
WORTH_A_WALK_SECONDS = 3.0
MEETING_BLOCKS = 3
MEETING_PLACES_TRIED = 3


class Timeline:
    """Raises Stuck if bots would wait for each other. After `finish`, the goal is where it should be."""

    def __init__(self, draft: PlanDraft) -> None:
        self._draft = draft
        self._scene = draft.scene
        self.free_at: dict[Cache, float] = {}
        self._spots: dict[Cache, Spot] = {}
        self.log: list[tuple[Cache, list[RouteStep]]] = []
        self.holder: Cache | None = None
        self._parcels: dict[Cache, Parcels] = {bot: {} for bot in draft.tracks}
        self._begun: set[Cache] = set()
        self._ended: set[Cache] = set()
        self._sort_parcels()
        for bot in draft.tracks:
            self._run(bot)

    @property
    def seconds(self) -> float:
        return max(self.free_at.values(), default=0.0)

    def finish(self) -> "Timeline":
        problem = self._scene.problem
        by_taker: dict[Cache | None, Parcels] = {}
        for bot, orders in self._draft.orders.items():
            for order, count in orders.items():
                if not order.is_part:
                    by_taker.setdefault(order.to, {}).setdefault(bot, Counter())[order.item] += count
        for taker, parcels in by_taker.items():
            if not taker and not (problem.chest or problem.player or problem.spread):
                taker = self.holder = max(parcels, key=lambda bot: (not bot.may(Give), self._time(bot)))
            if taker and (others := {bot: items for bot, items in parcels.items() if bot is not taker}):
                self._collect(others, taker, self._meeting_place([*others, taker]))
        return self

    def _sort_parcels(self) -> None:
        """A lender with work of its own lends before it sets out, unless it brings the taker a part anyway."""
        draft = self._draft
        for bot, orders in draft.orders.items():
            for order, count in orders.items():
                if order.is_part and order.to in self._parcels:
                    self._parcels[order.to].setdefault(bot, Counter())[order.item] += count
        for bot, track in draft.tracks.items():
            late = self._parcels[bot]
            for lender, items in track.loans.items():
                if lender in late or not self._has_work(lender):
                    late[lender] = late.get(lender, Counter()) + items
                else:
                    self._give(lender, bot, items)

    def _has_work(self, bot: Cache) -> bool:
        track = self._draft.tracks.get(bot)
        return track is not None and bool(any(track.seconds) or track.loans or self._parcels[bot])

    def _run(self, bot: Cache) -> None:
        if bot in self._ended or bot not in self._draft.tracks:
            return
        if bot in self._begun:
            raise Stuck
        self._begun.add(bot)
        self._scene.effort += 1
        track = self._draft.tracks[bot]
        self._perform(bot, track.route.before, track.seconds[0], bot.spot)
        meeting = track.route.before[-1].spot if track.route.before else bot.spot
        if parcels := self._parcels[bot]:
            for giver in parcels:
                self._run(giver)
            self._collect(parcels, bot, self._spot(bot))
        self._perform(bot, track.route.after, track.seconds[1], meeting)
        self._ended.add(bot)

    def _perform(self, bot: Cache, acts: list[RouteStep], seconds: float, planned_from: Spot) -> None:
        if acts:
            if way_back := travel_seconds(self._spot(bot), planned_from):
                back = Go(position=planned_from.position, within=MEETING_BLOCKS)
                self.log.append((bot, [RouteStep(back, way_back, planned_from, is_implied=True)]))
            self.log.append((bot, acts))
            self.free_at[bot] = self._time(bot) + way_back + seconds
            self._spots[bot] = acts[-1].spot

    def _meeting_place(self, bots: list[Cache]) -> Spot:
        """Where the taker is, where one of the last to finish is, or on the surface above that."""
        late = sorted(bots, key=self._time)[-MEETING_PLACES_TRIED:]
        places = [self._spot(bot) for bot in (bots[-1], *reversed(late))]
        if len(bots) > 2 or any(self._by_hand(bot, place) for bot in bots for place in places):
            places += [spot._replace(y=spot.y + spot.depth, depth=0) for spot in places[1:] if spot.depth]

        def end(place: Spot) -> float:
            self._scene.effort += len(bots) // 2
            arrivals = sorted(self._time(bot) + self._way(bot, place) for bot in bots)
            while len(arrivals) > 1:
                heapq.heappop(arrivals)
                heapq.heapreplace(arrivals, arrivals[0] + timing.GIVE_SECONDS)
            return arrivals[0]

        return min(dict.fromkeys(places), key=end)

    def _collect(self, parcels: Parcels, taker: Cache, place: Spot) -> None:
        """All go to one place. There the two that are free first merge their loads, until the taker has all."""
        loads = {taker: Counter[str](), **parcels}
        for bot in loads:
            way = self._way(bot, place)
            is_awaited = len(parcels) == 1 and bot is not taker and self._time(bot) >= self._time(taker)
            if way > WORTH_A_WALK_SECONDS and bot.may(Go) and not (is_awaited and self._spot(taker) == place):
                self.log.append((bot, [RouteStep(Go(position=place.position, within=MEETING_BLOCKS), way, place)]))
                self.free_at[bot], self._spots[bot] = self._time(bot) + way, place
        queue = sorted((self._time(bot), rank, bot) for rank, bot in enumerate(loads))
        while len(queue) > 1:
            (_, _, giver), (_, rank, catcher) = heapq.heappop(queue), heapq.heappop(queue)
            if giver is taker:
                giver, catcher = catcher, giver
            self._give(giver, catcher, loads[giver])
            loads[catcher] = loads[catcher] + loads[giver]
            heapq.heappush(queue, (self._time(catcher), rank, catcher))

    def _give(self, giver: Cache, taker: Cache, items: Counter[str]) -> None:
        if not giver.may(Give):
            raise Stuck
        self._scene.effort += 3
        seconds = self._way(giver, self._spot(taker)) + timing.GIVE_SECONDS
        self.log.append(
            (giver, [RouteStep(Give(player=self._scene.names[taker], items=items), seconds, self._spot(taker))])
        )
        self.free_at[giver] = self.free_at[taker] = max(self._time(giver), self._time(taker)) + seconds
        self._spots[giver] = self._spot(taker)

    def _way(self, bot: Cache, place: Spot) -> float:
        return travel_seconds(self._spot(bot), place) + self._by_hand(bot, place) * timing.BY_HAND_SECONDS

    def _by_hand(self, bot: Cache, place: Spot) -> float:
        """For how many blocks its pickaxes fall short, on the way down to another bot's mine and up again."""
        start = self._spot(bot)
        if min(place.depth - start.depth, start.y - place.y) < DEEP_BLOCKS:
            return 0
        track = self._draft.tracks.get(bot)
        uses = track.pickaxe_uses if track else pickaxe_uses(self._scene, bot, self._draft.claims)
        return max(0, (place.depth - start.depth) * timing.USES_PER_SHAFT_BLOCK - uses)

    def _time(self, bot: Cache) -> float:
        return self.free_at.get(bot, 0.0)

    def _spot(self, bot: Cache) -> Spot:
        return self._spots.get(bot, bot.spot)
