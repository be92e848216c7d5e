"""Who makes what for whom, with every bot's track. A change plans only the tracks that it touches anew."""

from collections import Counter
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from minehive_planner.chores import Style
from minehive_planner.scene import Cache, Claims, Scene, Stuck
from minehive_planner.schedule.track import Track, plan_track
from minehive_planner.supply.duty import Duty
from minehive_planner.supply.integer_programme import RunList
from minehive_proto.skills.giving import Give


class Assignment(NamedTuple):
    """An item of the goal, or a part for the work of the bot `to`. With no `to`, it goes where the goal goes."""

    item: str
    to: Cache | None = None
    is_part: bool = False


Orders = dict[Cache, Counter[Assignment]]


@dataclass(frozen=True)
class PlanDraft:
    scene: Scene
    orders: Orders = field(default_factory=dict)
    styles: dict[Cache, Style] = field(default_factory=dict)
    tracks: dict[Cache, Track] = field(default_factory=dict)
    claims: Claims = field(default_factory=Claims)
    style: Style = field(default_factory=Style)
    """Of the bots that have none of their own."""

    def style_of(self, bot: Cache) -> Style:
        return self.styles.get(bot, self.style)

    def parts_for(self, client: Cache) -> dict[Cache, Counter[str]]:
        """By helper."""
        parts: dict[Cache, Counter[str]] = {}
        for bot, orders in self.orders.items():
            for order, count in orders.items():
                if order.is_part and order.to is client:
                    parts.setdefault(bot, Counter())[order.item] = count
        return parts

    def restyled(self, bot: Cache, style: Style) -> "PlanDraft":
        return replace(self, styles=self.styles | {bot: style})._retracked([bot])

    def changed(self, *changes: tuple[Cache, Assignment, int], run_list: RunList | None = None) -> "PlanDraft":
        """Each change adds to an order of a bot, or takes from it. Raises Stuck."""
        orders = dict(self.orders)
        brought = Counter[Assignment]()
        for bot, order, count in changes:
            orders[bot] = orders.get(bot, Counter()).copy()
            orders[bot][order] += count
            orders[bot] = +orders[bot]
            brought[order] += count * order.is_part
        clients = [order.to for order, count in brought.items() if count and order.to]
        bots = list(dict.fromkeys([*clients, *(bot for bot, _, _ in changes)]))
        draft = replace(self, orders={bot: each for bot, each in orders.items() if each})._retracked(bots, run_list)
        for bot in bots:
            if bot in draft.tracks and draft.tracks[bot].wishes:
                return draft._helped(bot)
        return draft

    def _helped(self, client: Cache) -> "PlanDraft":
        """Has another bot make what this one is barred from making."""
        wishes = self.tracks[client].wishes
        for helper in self.scene.bots:
            skills = [[way.skill for way in self.scene.ways[item]] for item in wishes]
            if helper is not client and helper.may(Give) and all(any(map(helper.may, each)) for each in skills):
                orders = Counter({Assignment(item, client, True): count for item, count in wishes.items()})
                draft = replace(self, orders=self.orders | {helper: self.orders.get(helper, Counter()) + orders})
                try:
                    draft = draft._retracked([helper, client])
                except Stuck:
                    continue
                if not draft.tracks[helper].wishes and not draft.tracks[client].wishes:
                    return draft
        raise Stuck

    def _retracked(self, bots: list[Cache], run_list: RunList | None = None) -> "PlanDraft":
        claims = self.claims.without(*(self.tracks[bot].claims for bot in bots if bot in self.tracks))
        self.scene.effort += 2 + len(self.tracks) // 4
        tracks = dict(self.tracks)
        for bot in bots:
            if bot in self.orders:
                tracks[bot] = plan_track(self.scene, bot, self._duty(bot), claims, run_list)
                claims.add(tracks[bot].claims)
            else:
                tracks.pop(bot, None)
        return replace(self, tracks=tracks, claims=claims)

    def _duty(self, bot: Cache) -> Duty:
        problem = self.scene.problem
        keeps, delivers = Counter[str](), Counter[str]()
        for order, count in self.orders[bot].items():
            is_delivered = not order.to and (problem.chest or problem.player)
            (delivers if is_delivered else keeps)[order.item] += count
        return Duty(keeps, delivers, sum(self.parts_for(bot).values(), Counter[str]()), self.style_of(bot))
