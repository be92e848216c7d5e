"""The changes that the search tries on a draft."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from minehive_planner import timing
from minehive_planner.catalogue import leading_to
from minehive_planner.scene import Cache, Claims, Scene
from minehive_planner.schedule.draft import Assignment, PlanDraft
from minehive_planner.schedule.timeline import Timeline
from minehive_proto.skills.chests import Store
from minehive_proto.skills.giving import Deliver, Give

Move = Callable[[], PlanDraft]
Change = tuple[Cache, Assignment, int]

# Of each: bots with useful items, idle bots, and those at work that are done first.
CANDIDATES = 2
# In such a team every bot is a candidate.
SMALL_TEAM = 3


class Changes:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._inputs: dict[str, list[str]] = {}
        self._possible = set(scene.possible)
        self.has_stock = any(self._kept_inputs(item) for item in scene.problem.goal)

    def by_stock(self, items: list[str], bots: list[Cache], claims: Claims) -> list[Cache]:
        """Those first that hold most kinds of what the items are made of, or stand nearest to where it is kept."""
        worth = dict.fromkeys(bots, 0.0)
        for item in items:
            for rank, part in enumerate(self._kept_inputs(item)):
                for cache in self._scene.keepers[part]:
                    if cache.items[part] > claims.items[cache, part] and cache not in claims.furnaces:
                        bot = cache if cache.worker else min(bots, key=partial(_distance, cache), default=None)
                        if bot in worth:
                            worth[bot] += 1 + 1 / (1 + rank)
        return sorted(bots, key=lambda bot: -worth[bot])

    def may_fill(self, bot: Cache, order: Assignment) -> bool:
        problem = self._scene.problem
        if order.to:
            return (bot is not order.to or not order.is_part) and (bot is order.to or bot.may(Give))
        return bot.may(Store) if problem.chest else not problem.player or bot.may(Deliver)

    def candidates(
        self, draft: PlanDraft, timeline: Timeline, order: Assignment, relieved: Cache | None
    ) -> list[Cache]:
        bots = [bot for bot in self._scene.bots if bot is not relieved and self.may_fill(bot, order)]
        self._scene.effort += len(bots) // 4
        centre = relieved or order.to or self._scene.bots[0]
        bots.sort(key=lambda bot: (timeline.free_at.get(bot, 0), _distance(bot, centre)))
        idle = [bot for bot in bots if bot not in draft.tracks]
        busy = [bot for bot in bots if bot in draft.tracks]
        alike = [bot for bot in busy if order in draft.orders[bot]]
        holding = self.by_stock([order.item], bots, draft.claims) if self._kept_inputs(order.item) else []
        taker = [order.to] if order.to in bots and order.to else []
        chosen = [*holding[:CANDIDATES], *idle[:1], *taker, *alike[:1], *busy[:CANDIDATES]]
        return list(dict.fromkeys([*chosen, *bots] if len(self._scene.bots) <= SMALL_TEAM else chosen))

    def adding(self, draft: PlanDraft, bot: Cache, *changes: Change) -> Iterator[Move]:
        """The bot that gets more to do may do it with what others hold."""
        yield partial(draft.changed, *changes)
        others_hold = any(
            cache is not bot and cache.items[part] > draft.claims.items[cache, part]
            for part in self._kept_inputs(changes[-1][1].item)
            for cache in self._scene.keepers[part]
        )
        if others_hold and not (style := draft.style_of(bot)).borrows:
            yield partial(replace(draft, styles=draft.styles | {bot: replace(style, borrows=True)}).changed, *changes)

    def relieving(self, draft: PlanDraft, timeline: Timeline, bot: Cache) -> Iterator[Move]:
        """Large changes come before small ones."""
        orders, track = draft.orders[bot], draft.tracks[bot]
        parts = {Assignment(item, bot, True): count for item, count in track.parts.items()}
        takers = {order: self.candidates(draft, timeline, order, bot) for order in (*orders, *parts)}
        tried = set()
        for divisor in (2, 1, 4, 8, 32, 10**6):
            for order, held in orders.items():
                if (order, count := -(-held // divisor)) not in tried:
                    tried.add((order, count))
                    for other in takers[order]:
                        yield from self.adding(draft, other, (bot, order, -count), (other, order, count))
            if divisor == 1:
                yield from self._restyling(draft, bot)
            for order, made in parts.items() if divisor <= 4 else ():
                is_whole_order = any(order.item == mine.item for mine in orders)
                if not is_whole_order and (order, count := -(-made // divisor)) not in tried:
                    tried.add((order, count))
                    for other in takers[order][:CANDIDATES]:
                        yield from self.adding(draft, other, (other, order, count))
        for order, count in orders.items():
            if order.is_part:
                yield partial(draft.changed, (bot, order, -count))

    def _restyling(self, draft: PlanDraft, bot: Cache) -> Iterator[Move]:
        style, track = draft.style_of(bot), draft.tracks[bot]
        styles = [style] if len(draft.tracks) > 1 and track.gathers else []
        if self.has_stock:
            styles.append(replace(style, borrows=not style.borrows))
        if track.has_fast_tools or not style.makes_fast_tools:
            styles.append(replace(style, makes_fast_tools=not style.makes_fast_tools))
        if track.takes_shortcuts or not style.takes_shortcuts:
            styles.append(replace(style, takes_shortcuts=not style.takes_shortcuts))
        if track.uses_table and track.gathers:
            styles += [replace(style, tables=style.tables + more) for more in (-1, 1)]
        if track.furnaces:
            styles += [replace(style, furnaces=n) for n in (track.furnaces + 1, track.furnaces - 1) if n]
            if self._scene.furnaces:
                styles.append(replace(style, builds_furnaces=not style.builds_furnaces))
        return (partial(draft.restyled, bot, each) for each in styles)

    def _kept_inputs(self, item: str) -> list[str]:
        """The item and all that goes into it, as far as any is kept somewhere. The most finished come first."""
        if item not in self._inputs:
            ways = leading_to(
                [item], self._scene.game, self._possible.__contains__, self._scene.narrow, self._scene.sighted
            )
            items = dict.fromkeys([item, *(part for way in ways for choices in way.inputs for part in choices)])
            self._inputs[item] = [part for part in items if part in self._scene.keepers]
        return self._inputs[item]


def _distance(one: Cache, other: Cache) -> float:
    return timing.travel_seconds(one.spot, other.spot)
