"""Follows a goal to its end and shows the work: a live table on a terminal, plain lines elsewhere."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from rich.console import Group
from rich.live import Live
from rich.table import Column, Table
from rich.text import Text

from minehive._console import err, printable, tell
from minehive._errors import Problem
from minehive._remote.answers import Goal
from minehive._remote.api import Api, Unavailable
from minehive_proto.hive.goals import CALLED_OFF, StepView
from minehive_proto.hive.time_spent import TimeSpent

POLL_SECONDS = 0.2
# A goal's answer grows with its steps, so a long one is asked for less often.
POLL_SECONDS_PER_STEP = 0.005
OUTAGE_SECONDS = 60
MAX_MARKS = 24
WORTH_ACCOUNTING_SECONDS = 30
_FULL, _EMPTY = ("\u25a0", "\u25a1") if err.encoding.startswith("utf") else ("#", ".")
_MARKS = {"waiting": (_EMPTY, "dim"), "running": (_FULL, "yellow"), "done": (_FULL, "green")}


def follow(api: Api, goal: Goal, until: Callable[[Goal], bool] = lambda _: False) -> Goal:
    """The goal as it ended, or as it was when `until` held. Ctrl-C cancels it."""
    heard_at = time.monotonic()
    try:
        with _live_table() if err.is_terminal else _plain_lines() as draw:
            draw(goal)
            while not (goal.has_ended or until(goal)):
                time.sleep(max(POLL_SECONDS, min(2, len(goal.steps) * POLL_SECONDS_PER_STEP)))
                site = goal.site
                try:
                    goal, heard_at = api.goal(goal.id), time.monotonic()
                except Unavailable:
                    if time.monotonic() - heard_at > OUTAGE_SECONDS:
                        raise
                if goal.site and goal.site != site:
                    why = ", since its site is no longer free" if site else ""
                    tell(f"The building goes to {goal.site}{why}.", "bold")
                draw(goal)
    except KeyboardInterrupt:
        with suppress(Problem):
            api.cancel_goal(goal.id)
        raise
    if goal.status != "refused" and goal.seconds >= WORTH_ACCOUNTING_SECONDS and goal.time:
        tell(f"The bots' time: {TimeSpent.sum_of(goal.time.values()).describe()}.", "dim")
    return goal


@contextmanager
def _plain_lines() -> Iterator[Callable[[Goal], None]]:
    seen: set[tuple[str, str]] = set()
    last_of: dict[str, str] = {}
    began = time.monotonic()

    def say(who: str, news: str) -> None:
        if news and last_of.get(who) != news:  # a new plan often gives a bot the step that it had
            last_of[who] = news
            tell(f"{time.monotonic() - began:6.1f} s  {who}: {news}")

    def draw(goal: Goal) -> None:
        for step in _worth_showing(goal):
            if step.status != "waiting" and (step.id, step.status) not in seen:
                seen.add((step.id, step.status))
                say(step.bot, _describe(step))
        say("the hive", "" if goal.has_ended else goal.reason)

    yield draw


@contextmanager
def _live_table() -> Iterator[Callable[[Goal], None]]:
    began = time.monotonic()
    with Live(console=err, auto_refresh=False, redirect_stdout=False) as live:
        yield lambda goal: live.update(_table(goal, time.monotonic() - began), refresh=True)


def _table(goal: Goal, seconds: float) -> Group:
    table = Table.grid(*(Column(no_wrap=True) for _ in range(2)), Column(no_wrap=True, ratio=1), padding=(0, 2))
    table.expand = True
    shown = _worth_showing(goal)
    for bot in dict.fromkeys([*goal.agents, *(step.bot for step in shown)]):
        steps = [step for step in shown if step.bot == bot]
        begun = [step for step in steps if step.status != "waiting"]
        first = max(0, min(len(begun) - MAX_MARKS // 2, len(steps) - MAX_MARKS))
        marks = Text.assemble(*(_MARKS.get(step.status, ("x", "red")) for step in steps[first : first + MAX_MARKS]))
        latest = next((step for step in begun if step.status == "running"), begun[-1] if begun else None)
        table.add_row(Text(bot, "bold"), marks, Text(printable(_describe(latest)) if latest else ""))
    done = sum(step.status == "done" for step in shown)
    counts = f"{done} of {len(shown)} steps, {sum(goal.achieved.values())} of {sum(goal.items.values())} items"
    news = "" if goal.has_ended else printable(goal.reason)
    return Group(Text(f"{seconds:.0f} s, plan {goal.plan.revision}: {counts}. {news}", "dim"), table)


def _worth_showing(goal: Goal) -> list[StepView]:
    """Without the steps that only made way for a newer plan."""
    return [step for step in goal.steps if step.reason != CALLED_OFF]


def _describe(step: StepView) -> str:
    if step.status == "running":
        return f"{step.text} ..."
    reason = f": {step.reason}" if step.reason and step.status != "done" else ""
    return f"{step.text} - {step.status.replace('_', ' ')}{reason}"
