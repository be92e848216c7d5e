"""Where each bot's seconds went, from the times of a goal's steps."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from minehive_proto.hive.time_spent import TimeSpent


@dataclass(frozen=True)
class Stint:
    """A step that has begun. Its times count from the goal's acceptance."""

    bots: Sequence[str]
    ready: float
    """When the last of the steps that it waited for ended."""
    began: float
    ended: float
    spent: TimeSpent


def time_sheets(team: Collection[str], stints: Sequence[Stint], seconds: float) -> dict[str, TimeSpent]:
    """Each bot's figures add up to the goal's seconds."""
    last_end = max((stint.ended for stint in stints), default=0)
    own: dict[str, list[Stint]] = {bot: [] for bot in team}
    for stint in sorted(stints, key=lambda stint: stint.began):
        for bot in stint.bots:
            own.setdefault(bot, []).append(stint)
    return {bot: _sheet(mine, last_end, seconds) for bot, mine in own.items()}


def _sheet(stints: Sequence[Stint], last_end: float, seconds: float) -> TimeSpent:
    parts, free = [], 0.0
    for stint in stints:
        began, ended = (min(max(moment, free), seconds) for moment in (stint.began, stint.ended))
        parts += [_pause(free, stint.ready, began), _work(stint, ended - began)]
        free = ended
    return TimeSpent.sum_of([*parts, _pause(free, last_end, seconds)])


def _pause(since: float, ready: float, until: float) -> TimeSpent:
    ready = min(max(since, ready), until)
    return TimeSpent(waiting_for_others=ready - since, waiting_for_the_hive=until - ready)


def _work(stint: Stint, seconds: float) -> TimeSpent:
    if len(stint.bots) > 1:
        return TimeSpent(handing_over=seconds)
    # A bot goes on for a moment after the hive has ended its step.
    told = stint.spent.total
    scale = min(1, seconds / told) if told else 0
    return TimeSpent(**{name: spent * scale for name, spent in stint.spent} | {"other_work": max(0, seconds - told)})
