"""Deals out one load of a large order: to each bot as much as it can carry and get in a few minutes."""

import heapq
import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from minehive_game.data import INVENTORY_SLOTS
from minehive_game.families import allotted
from minehive_game.junk import worth_as_junk
from minehive_planner.chores import Style
from minehive_planner.scene import Cache, Claims, Scene, Stuck
from minehive_planner.schedule.draft import Assignment, PlanDraft
from minehive_planner.schedule.timeline import Timeline
from minehive_planner.schedule.track import Track
from minehive_planner.supply.prices import Prices
from minehive_planner.way import Origin
from minehive_proto.basics import Items
from minehive_proto.skills.chests import Store

# Any mishap leads to a new plan, so work that lies further ahead would be planned in vain.
LOAD_SECONDS = 360
# What takes longer to begin with, as a crop that has to grow, comes last.
SLOW_SECONDS = 900
# One kind is dealt in pieces of so much work, and of no more stacks than this.
PIECE_SECONDS = range(20, 90)
PIECE_STACKS = 6
# For what the way there yields, which no plan foresees.
FREE_SLOTS = 5
# A bot with fewer slots to work in puts other things away first.
LEAST_SLOTS = 12
MEMBERS_TRIED = 4
KINDS_AT_ONCE = 5
# In the scene's units. Once it is spent, only bots that have nothing to do are dealt more.
EFFORT = 150_000


class Loader:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._limit = scene.effort + EFFORT
        self._prices = Prices(scene, scene.bots[0], Claims())
        self._roots: dict[str, frozenset[Origin]] = {}
        self._rest = Counter({name: count for name, count in scene.problem.goal.items() if name in scene.reached})
        self._drafts = [PlanDraft(scene)]
        self._open = [bot for bot in scene.bots if bot.may(Store)]
        self._trips = {bot: _Trips(Prices(scene, bot, Claims())) for bot in self._open}
        self._members = {name: self._members_of(name) for name in self._rest}
        items = (item for members in self._members.values() for item in members)
        self._each = {item: min(LOAD_SECONDS, max(0.01, self._prices.item(item).each)) for item in items}
        setups = {name: self._prices.item(members[0]).setup for name, members in self._members.items()}
        self._slow = {name for name, seconds in setups.items() if SLOW_SECONDS < seconds < math.inf}
        self._singly = Counter[Cache]()

    def drafts(self) -> list[PlanDraft]:
        """The fullest first. A part for which the supplies are too few is left out."""
        self._deal_what_is_held()
        while self._open and self._rest:
            bot = min(self._open, key=self._seconds)
            if self._seconds(bot) > LOAD_SECONDS or (self._scene.effort > self._limit and self._is_at_work(bot)):
                break
            names = heapq.nsmallest(KINDS_AT_ONCE, self._rest, key=partial(self._extra_seconds, bot))
            names = [name for name in names if name not in self._slow] or names[:1]
            if names[0] in self._slow and self._is_at_work(bot):
                self._open.remove(bot)  # its load would wait with it
            elif not self._deal_together(bot, names):
                self._deal(bot, names[0])
            self._rest = +self._rest
        return self._drafts[:0:-1]

    def _deal_what_is_held(self) -> None:
        for bot in self._open:
            for item in bot.items:
                if not self._scene.game.items[item].durability:
                    self._trips[bot].add(self._roots_of(item))
            claimed = self._drafts[-1].claims.items
            free = {item: count - claimed[bot, item] for item, count in bot.items.items()}
            parts = {name: part for name, part in allotted(self._rest, free).items() if part}
            if parts and (draft := self._with(bot, sum(parts.values(), Counter[str]()))):
                self._drafts.append(draft)
                self._rest -= Counter({name: part.total() for name, part in parts.items()})

    def _deal_together(self, bot: Cache, names: list[str]) -> bool:
        """Each deal has the bot's whole track planned anew, so small parts go several at a time."""
        pieces, seconds = dict[str, tuple[str, int]](), 0.0
        for name in names[: -(-len(self._rest) // len(self._trips))]:
            item, count = next(self._pieces(name))
            seconds += count * self._each[item] + bool(pieces) * self._trips[bot].extra_seconds(self._roots_of(item))
            if seconds <= PIECE_SECONDS.stop:
                pieces[name] = item, count
        if len(pieces) < 2 or self._singly[bot]:
            self._singly[bot] = max(0, self._singly[bot] - 1)
            return False
        draft = self._with(bot, sum((Counter({item: count}) for item, count in pieces.values()), Counter[str]()))
        if not (draft and self._has_room(bot, draft.tracks[bot])):
            self._singly[bot] = len(pieces)  # until the part at fault is found
        else:
            for name, (item, count) in pieces.items():
                self._accept(bot, name, item, count)
            self._drafts.append(draft)
        return not self._singly[bot]

    def _accept(self, bot: Cache, name: str, item: str, count: int) -> None:
        self._rest[name] -= count
        self._trips[bot].add(self._roots_of(item))

    def _deal(self, bot: Cache, name: str) -> None:
        """The bot gets a piece of it, or is full, or the part is given up."""
        for item, count in self._pieces(name):
            if not (draft := self._with(bot, {item: count})):
                continue
            if self._has_room(bot, draft.tracks[bot]):
                self._drafts.append(draft)
                self._accept(bot, name, item, count)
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
        fair = -(-self._scene.problem.goal[name] // len(self._trips))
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

    def _extra_seconds(self, bot: Cache, name: str) -> float:
        """Things that come from the same places go to the same bot."""
        item = self._members[name][0]
        waiting = SLOW_SECONDS * (name in self._slow)
        return self._each[item] + waiting + self._trips[bot].extra_seconds(self._roots_of(item))

    def _members_of(self, name: str) -> list[str]:
        """Those in stock first, then the cheapest."""
        scene = self._scene
        members = scene.narrow(scene.game.families.get(name, (name,)))
        kept = [item for item in members if any(not cache.worker for cache in scene.keepers.get(item, ()))]
        cheapest = sorted(members, key=lambda item: (item not in scene.ways, self._prices.item(item).of()))
        return list(dict.fromkeys([*kept, *cheapest[:MEMBERS_TRIED]]))

    def _roots_of(self, item: str) -> frozenset[Origin]:
        """What its cheapest way comes down to."""
        if item not in self._roots:
            self._roots[item] = frozenset()  # for a recipe cycle
            for way in self._prices.ranked((item,), 1)[:1]:
                needs = filter(None, map(self._scene.narrow, way.needs))
                parts = [min(choices, key=lambda each: self._prices.item(each).of()) for choices in needs]
                roots = [self._roots_of(part) for part in (*parts, *way.uses)]
                self._roots[item] = frozenset([way.origin] if way.origin else []).union(*roots)
        return self._roots[item]


class _Trips:
    """The kinds of place that one bot goes to anyway."""

    def __init__(self, prices: Prices) -> None:
        self._prices = prices
        self._visited: set[Origin] = set()
        self._extra: dict[frozenset[Origin], float] = {}

    def add(self, origins: frozenset[Origin]) -> None:
        if not origins <= self._visited:
            self._visited |= origins
            self._extra = {}

    def extra_seconds(self, origins: frozenset[Origin]) -> float:
        if origins not in self._extra:
            self._extra[origins] = sum(self._prices.trip(origin)[0] for origin in sorted(origins - self._visited))
        return self._extra[origins]
