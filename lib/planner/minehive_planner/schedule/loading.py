"""Deals out one load of a large order: to each bot as much as it can carry and get in a few minutes."""

import heapq
import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from minehive_game.data import INVENTORY_SLOTS
from minehive_game.families import allotted
from minehive_game.junk import worth_as_junk
from minehive_planner.chores import Style
from minehive_planner.scene import Cache, Claims, Scene, Stuck
from minehive_planner.schedule.appraisal import Appraisal, Recipes
from minehive_planner.schedule.draft import Assignment, PlanDraft
from minehive_planner.schedule.timeline import Timeline
from minehive_planner.schedule.track import Track
from minehive_planner.supply.prices import Prices
from minehive_proto.basics import Items
from minehive_proto.skills.chests import Store

# Any mishap leads to a new plan, so work that lies further ahead would be planned in vain.
LOAD_SECONDS = 480
# Beyond this, a load takes on nothing that costs so many times as much as its average part.
SHORT_LOAD_SECONDS, WORSE = 240, 1.5
# While a load is shorter, there is still time to make full use of a long trip.
SHARING_SECONDS = 200
# What takes longer to begin with, as a crop that has to grow, comes last.
SLOW_SECONDS = 900
# One kind is dealt in pieces of so much work, and of no more stacks than this.
PIECE_SECONDS = range(20, 90)
PIECE_STACKS = 6
# For what the way there yields, which no plan foresees.
FREE_SLOTS = 5
# A bot with fewer slots to work in puts other things away first.
LEAST_SLOTS = 12
# Work is dealt in pieces, so a bot that has this much of its share takes on no further one.
NEAR_ENOUGH = 0.7
MEMBERS_TRIED = 4
KINDS_AT_ONCE = 5
# In the scene's units. Once it is spent, only bots that have nothing to do are dealt more.
EFFORT = 150_000


class Loader:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._limit = scene.effort + EFFORT
        self._prices = Prices(scene, scene.bots[0], Claims())
        self._recipes = Recipes(scene, self._prices)
        self._appraised: tuple[Cache, int] | None = None
        self._ranking: tuple[Appraisal, dict[str, float]]
        self._pieces_dealt = Counter[Cache]()
        self._rest = Counter({name: count for name, count in scene.problem.goal.items() if name in scene.reached})
        self._drafts = [PlanDraft(scene)]
        self._open = [bot for bot in scene.bots if bot.may(Store)]
        self._bots = len(self._open)
        self._members = {name: self._members_of(name) for name in self._rest}
        items = (item for members in self._members.values() for item in members)
        self._each = {item: min(LOAD_SECONDS, max(0.01, self._prices.item(item).each)) for item in items}
        setups = {name: self._prices.item(members[0]).setup for name, members in self._members.items()}
        self._slow = {name for name, seconds in setups.items() if SLOW_SECONDS < seconds < math.inf}
        self._singly = Counter[Cache]()
        terms = scene.problem.load
        self._most_seconds = math.inf if terms.most_seconds is None else terms.most_seconds
        self._left_to_others = (terms.share < 1) * (1 - NEAR_ENOUGH * terms.share) * self._work_left()

    def drafts(self) -> list[PlanDraft]:
        """The fullest first. A part for which the supplies are too few is left out."""
        self._deal_what_is_held()
        while self._open and self._rest and self._most_seconds:
            bot = min(self._open, key=self._seconds)
            if self._is_at_work(bot) and (self._scene.effort > self._limit or self._has_enough(bot)):
                break
            names = self._cheapest(bot)
            if not names or (names[0] in self._slow and self._is_at_work(bot)):
                self._open.remove(bot)  # its load would wait with it
            elif not self._deal_together(bot, names):
                self._deal(bot, names[0])
            self._rest = +self._rest
        return self._drafts[:0:-1]

    def _cheapest(self, bot: Cache) -> list[str]:
        """The best kind to add, and a few that take no other trip or tool. None if the bot should come back first."""
        draft, seconds = self._drafts[-1], self._seconds(bot)
        if self._appraised != (key := (bot, len(self._drafts))):
            appraisal = Appraisal(self._scene, self._recipes, bot, draft.tracks.get(bot), draft.claims)
            items = {name: self._members[name][0] for name in self._rest}
            ranks = appraisal.ranks(items, sharing=max(0, 1 - seconds / SHARING_SECONDS))
            ranks = {name: rank + SLOW_SECONDS * (name in self._slow) for name, rank in ranks.items()}
            self._appraised, self._ranking = key, (appraisal, ranks)
        appraisal, ranks = self._ranking
        names = heapq.nsmallest(2 * KINDS_AT_ONCE, self._rest, key=ranks.__getitem__)
        costs = {name: appraisal.cost(self._members[name][0], 1) for name in names}
        first = costs[names[0]]
        more = first.seconds + appraisal.setup_seconds(first.setups)
        if more > 2 * self._most_seconds and first.seconds > self._most_seconds:
            return []
        if seconds > SHORT_LOAD_SECONDS and more > WORSE * seconds / max(1, self._pieces_dealt[bot]):
            return []
        alike = (name for name in names if costs[name].setups <= first.setups and name not in self._slow)
        return list(dict.fromkeys([names[0], *alike]))[:KINDS_AT_ONCE]

    def _work_left(self) -> float:
        return sum(count * self._each[self._members[name][0]] for name, count in self._rest.items())

    def _has_enough(self, bot: Cache) -> bool:
        return self._seconds(bot) > LOAD_SECONDS or self._work_left() <= self._left_to_others

    def _deal_what_is_held(self) -> None:
        for bot in self._open:
            claimed = self._drafts[-1].claims.items
            free = {item: count - claimed[bot, item] for item, count in bot.items.items()}
            parts = {name: part for name, part in allotted(self._rest, free).items() if part}
            if parts and (draft := self._with(bot, sum(parts.values(), Counter[str]()))):
                self._drafts.append(draft)
                self._pieces_dealt[bot] += len(parts)
                self._rest -= Counter({name: part.total() for name, part in parts.items()})

    def _deal_together(self, bot: Cache, names: list[str]) -> bool:
        """Each deal has the bot's whole track planned anew, so small parts go several at a time."""
        pieces, seconds = dict[str, tuple[str, int]](), 0.0
        for name in names[: -(-len(self._rest) // self._bots)]:
            item, count = next(self._pieces(name))
            seconds += count * self._each[item]
            if seconds <= PIECE_SECONDS.stop:
                pieces[name] = item, count
        if len(pieces) < 2 or self._singly[bot]:
            self._singly[bot] = max(0, self._singly[bot] - 1)
            return False
        draft = self._with(bot, sum((Counter({item: count}) for item, count in pieces.values()), Counter[str]()))
        if not (draft and self._has_room(bot, draft.tracks[bot])):
            self._singly[bot] = len(pieces)  # until the part at fault is found
        else:
            for name, (_, count) in pieces.items():
                self._accept(bot, name, count)
            self._drafts.append(draft)
        return not self._singly[bot]

    def _accept(self, bot: Cache, name: str, count: int) -> None:
        self._rest[name] -= count
        self._pieces_dealt[bot] += 1

    def _deal(self, bot: Cache, name: str) -> None:
        """The bot gets a piece of it, or is full, or the part is given up."""
        for item, count in self._pieces(name):
            if not (draft := self._with(bot, {item: count})):
                continue
            if self._has_room(bot, draft.tracks[bot]):
                self._drafts.append(draft)
                self._accept(bot, name, count)
                return
            if self._is_at_work(bot):
                self._open.remove(bot)
                return
        if bot.worker and bot.worker.barred and len(self._open) > 1:
            self._open.remove(bot)  # the fault may be its own
        else:
            del self._rest[name]

    def _pieces(self, name: str) -> Iterator[tuple[str, int]]:
        """Ever smaller ones, since there may be too little for more."""
        members = self._members[name]
        each = self._each[members[0]]
        fair = -(-self._scene.problem.goal[name] // self._bots)
        count = min(max(fair, int(PIECE_SECONDS.start / each)), max(1, int(PIECE_SECONDS.stop / each)))
        count = min(count, self._rest[name], PIECE_STACKS * self._scene.game.stack_size(members[0]))
        while count:
            yield from ((item, count) for item in members)
            count = count // 4 or int(count > 1)

    def _with(self, bot: Cache, items: Items) -> PlanDraft | None:
        changes = [(bot, Assignment(item), count) for item, count in items.items()]
        latest = self._drafts[-1]
        borrowing = replace(latest, styles=latest.styles | {bot: Style(borrows=True)})
        is_kept_afar = any(not cache.worker for item in items for cache in self._scene.keepers.get(item, ()))
        try:
            draft = (borrowing if is_kept_afar else latest).changed(*changes)
            if draft.tracks[bot].loans or len(draft.tracks) > len(latest.tracks) + (bot not in latest.tracks):
                Timeline(draft)  # bots may have come to wait for each other
        except Stuck:
            return None
        return draft

    def _has_room(self, bot: Cache, track: Track) -> bool:
        """And time."""
        if sum(track.seconds) > self._most_seconds:
            return False
        slots = self._scene.game.slots
        held = Counter({item: count for (cache, item), count in track.claims.items.items() if cache.worker})
        ballast = {item: count for item, count in (Counter(bot.items) - held).items() if not worth_as_junk(item)}
        room = max(LEAST_SLOTS, INVENTORY_SLOTS - FREE_SLOTS - slots(ballast), slots(held))
        for act in (*track.route.before, *track.route.after):
            held.subtract(act.work.spends)
            held.update(act.work.gains)
            if slots(held) > room:
                return False
        return True

    def _seconds(self, bot: Cache) -> float:
        track = self._drafts[-1].tracks.get(bot)
        return sum(track.seconds) if track else 0

    def _is_at_work(self, bot: Cache) -> bool:
        return bot in self._drafts[-1].tracks

    def _members_of(self, name: str) -> list[str]:
        """Those in stock first, then the cheapest."""
        scene = self._scene
        members = scene.narrow(scene.game.families.get(name, (name,)))
        kept = [item for item in members if any(not cache.worker for cache in scene.keepers.get(item, ()))]
        cheapest = sorted(members, key=lambda item: (item not in scene.ways, self._prices.item(item).of()))
        return list(dict.fromkeys([*kept, *cheapest[:MEMBERS_TRIED]]))
