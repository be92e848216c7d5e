"""Deals the goal out to the bots, then moves work away from those that finish last."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from minehive_planner import timing
from minehive_planner.chores import Style
from minehive_planner.scene import Cache, Claims, Scene, Stuck
from minehive_planner.schedule.changes import Changes, Move
from minehive_planner.schedule.draft import Assignment, PlanDraft
from minehive_planner.schedule.timeline import Timeline
from minehive_planner.supply.integer_programme import RunList
from minehive_planner.supply.prices import Prices

# In the scene's units of effort, of which one core does about 150,000 in a second. A short plan gets less.
EFFORT = 200_000
EFFORT_PER_PLANNED_SECOND = 1_200
LEADS_TRIED = 5
# Of plans that end together, the best brings a bot only what it lacks. Then fewer bots have less that can go wrong.
SECONDS_PER_ITEM_BROUGHT = 0.0001
SECONDS_PER_BOT = 0.00001

Measure = Callable[[Timeline], list[float]]


class Search:
    def __init__(self, scene: Scene, style: Style) -> None:
        self._scene = scene
        self._empty = PlanDraft(scene, style=style)
        self._moves = Changes(scene)
        self._found: list[tuple[float, PlanDraft]] = []
        self._limit = scene.effort + EFFORT
        problem = scene.problem
        bots = {name: bot for bot, name in scene.names.items()}
        shares: dict[Cache | None, dict[str, int]] = {bots[name]: items for name, items in problem.shares.items()}
        takers = shares or {bots.get(problem.holder or ""): problem.goal}
        self._orders = Counter({Assignment(item, to): n for to, items in takers.items() for item, n in items.items()})

    def drafts(self) -> list[PlanDraft]:
        """The best first."""
        solos = sorted(self._solos(), key=self._score)
        dealt = sorted(self._tried([self._dealt] if len(self._scene.bots) > 1 else []), key=self._score)
        if dealt or solos:
            worth = int(EFFORT_PER_PLANNED_SECOND * min(score for score, _ in self._found))
            self._limit = min(self._limit, self._scene.effort + worth)
            share = (self._limit - self._scene.effort) * 2 // 3
            self._improve((dealt or solos)[0], _evenness, self._scene.effort + share)
            self._improve(self._best()[0], _end, self._limit)
        return self._best()

    def from_run_list(self, run_list: RunList) -> list[PlanDraft]:
        """One bot does all that the integer programme says."""
        for draft in self._tried([partial(self._solo, lead, run_list) for lead in self._leads()]):
            self._score(draft)
        return self._best()

    def _best(self) -> list[PlanDraft]:
        return [draft for _, draft in sorted(self._found, key=lambda found: found[0])]

    def _score(self, draft: PlanDraft) -> float:
        brought = sum(
            count
            for bot, orders in draft.orders.items()
            for order, count in orders.items()
            if order.to not in (None, bot)
        )
        seconds = Timeline(draft).finish().seconds
        seconds += SECONDS_PER_ITEM_BROUGHT * brought + SECONDS_PER_BOT * len(draft.tracks)
        score = seconds + timing.DIGGING_RISK_SECONDS * any(track.gathers for track in draft.tracks.values())
        self._found.append((score, draft))
        return score

    def _tried(self, moves: list[Move]) -> Iterator[PlanDraft]:
        for move in moves:
            with suppress(Stuck):
                draft = move()
                Timeline(draft).finish()
                yield draft

    def _leads(self) -> list[Cache]:
        takers = [order.to for order in self._orders if order.to]
        holding = self._moves.by_stock(list(self._scene.problem.goal), self._scene.bots, Claims())
        unbarred = [bot for bot in holding if bot.worker and not bot.worker.barred]
        return list(dict.fromkeys([*takers[:2], *unbarred[:1], *holding]))[:LEADS_TRIED]

    def _solos(self) -> Iterator[PlanDraft]:
        limit = self._scene.effort + EFFORT // 8
        for number, lead in enumerate(self._leads()):
            if number == 0 or (self._scene.effort < limit and self._moves.has_stock):
                yield from self._tried([partial(self._solo, lead, None)])

    def _solo(self, lead: Cache, run_list: RunList | None) -> PlanDraft:
        start = self._empty.restyled(lead, Style(borrows=True, rounds=self._empty.style.rounds))
        return start.changed(*((lead, order, count) for order, count in self._orders.items()), run_list=run_list)

    def _dealt(self) -> PlanDraft:
        """Bots keep what they hold of the goal. The rest goes, piece by piece, to whoever is done with it first."""
        scene, draft, rest = self._scene, self._empty, self._orders.copy()
        left = {bot: Counter(bot.items) for bot in scene.bots}
        held = []
        for order in sorted(rest, key=lambda order: order.to is None):
            for bot in sorted(scene.keepers.get(order.item, ()), key=lambda bot: bot is not order.to):
                if (
                    bot.worker
                    and self._moves.may_fill(bot, order)
                    and (count := min(rest[order], left[bot][order.item]))
                ):
                    held.append((bot, order, count))
                    rest[order] -= count
                    left[bot][order.item] -= count
        draft = draft.changed(*held)
        prices = Prices(scene, scene.bots[0], Claims())
        costs = {order: min(1e4, prices.item(order.item).each) * count + 1 for order, count in (+rest).items()}
        for order in sorted(costs, key=lambda order: -min(1e4, prices.item(order.item).of(1))):
            fair = round(len(scene.bots) * costs[order] / sum(costs.values()))
            pieces = max(1, min(rest[order], fair, int(costs[order] / (2 * timing.GIVE_SECONDS))))
            for piece in range(pieces):
                draft = self._deal(draft, order, (rest[order] + piece) // pieces)
        return draft

    def _deal(self, draft: PlanDraft, order: Assignment, count: int) -> PlanDraft:
        timeline = Timeline(draft)
        is_hurried = self._scene.effort > self._limit - EFFORT // 2
        options = []
        for bot in self._moves.candidates(draft, timeline, order, None):
            for move in self._moves.adding(draft, bot, (bot, order, count)):
                with suppress(Stuck):
                    dealt = move()
                    options.append((_evenness(Timeline(dealt)), dealt))
            if options and is_hurried:
                break
        if not options:
            raise Stuck
        return min(options, key=lambda option: option[0])[1]

    def _improve(self, draft: PlanDraft, measure: Measure, limit: int) -> None:
        """Goes round the bots, the last to finish first, and takes every change that helps."""
        best = measure(Timeline(draft))
        settled: set[Cache] = set()
        while self._scene.effort < limit:
            timeline = Timeline(draft)
            bots = [bot for bot in draft.tracks if bot not in settled]
            if not bots:
                return
            bot = max(bots, key=lambda bot: timeline.free_at.get(bot, 0))
            settled.add(bot)
            for move in self._moves.relieving(draft, timeline, bot):
                if self._scene.effort >= limit:
                    return
                with suppress(Stuck):
                    changed = move()
                    if not any(track.wishes for track in changed.tracks.values()) and (
                        (value := measure(Timeline(changed))) < best
                    ):
                        self._score(changed)
                        settled -= {bot, *(b for b in changed.tracks if changed.tracks[b] is not draft.tracks.get(b))}
                        draft, best = changed, value
                        break


def _evenness(timeline: Timeline) -> list[float]:
    """When each bot is done, latest first. Unlike the plan's end, it shows the gain of relieving one of two."""
    return sorted((round(seconds, 2) for seconds in timeline.free_at.values()), reverse=True)


def _end(timeline: Timeline) -> list[float]:
    evenness = _evenness(timeline)
    return [round(timeline.finish().seconds, 2), len(evenness), *evenness]
