"""Follows a goal to its end and shows the work: a live table on a terminal, plain lines elsewhere."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from rich.live import Live
from rich.table import Table
from rich.text import Text

from minehive._api import Api, Goal, Step, Unavailable
from minehive._console import err, printable, tell
from minehive._errors import Problem

POLL_SECONDS = 0.2
OUTAGE_SECONDS = 60
_FULL, _EMPTY = ("\u25a0", "\u25a1") if err.encoding.startswith("utf") else ("#", ".")
_MARKS = {"waiting": (_EMPTY, "dim"), "running": (_FULL, "yellow"), "done": (_FULL, "green")}


def follow(api: Api, goal: Goal) -> Goal:
    """The goal as it ended. The broker ends every goal by its deadline; Ctrl-C cancels it."""
    heard_at = time.monotonic()
    try:
        with _live_table() if err.is_terminal else _plain_lines() as draw:
            draw(goal)
            while not goal.has_ended:
                time.sleep(POLL_SECONDS)
                try:
                    goal, heard_at = api.goal(goal.id), time.monotonic()
                except Unavailable:
                    if time.monotonic() - heard_at > OUTAGE_SECONDS:
                        raise
                draw(goal)
    except KeyboardInterrupt:
        with suppress(Problem):
            api.cancel_goal(goal.id)
        raise
    return goal


@contextmanager
def _plain_lines() -> Iterator[Callable[[Goal], None]]:
    seen: set[tuple[str | int, str]] = set()
    began = time.monotonic()

    def draw(goal: Goal) -> None:
        for step in goal.steps:
            if step.status != "waiting" and (step.id, step.status) not in seen:
                seen.add((step.id, step.status))
                tell(f"{time.monotonic() - began:6.1f} s  {step.bot}: {_describe(step)}")

    yield draw


@contextmanager
def _live_table() -> Iterator[Callable[[Goal], None]]:
    began = time.monotonic()
    with Live(console=err, auto_refresh=False, redirect_stdout=False) as live:
        yield lambda goal: live.update(_table(goal, time.monotonic() - began), refresh=True)


def _table(goal: Goal, seconds: float) -> Table:
    table = Table.grid("bot", "steps", "now", padding=(0, 2))
    for bot in dict.fromkeys([*goal.agents, *(step.bot for step in goal.steps)]):
        steps = [step for step in goal.steps if step.bot == bot]
        marks = Text.assemble(*(_MARKS.get(step.status, ("x", "red")) for step in steps), overflow="fold")
        begun = [step for step in steps if step.status != "waiting"]
        latest = next((step for step in begun if step.status == "running"), begun[-1] if begun else None)
        table.add_row(Text(bot, "bold"), marks, Text(printable(_describe(latest)) if latest else ""))
    done = sum(step.status == "done" for step in goal.steps)
    table.add_row(Text(f"{seconds:.0f} s", "dim"), Text(f"{done} of {len(goal.steps)} steps", "dim"))
    return table


def _describe(step: Step) -> str:
    if step.status == "running":
        return f"{step.text} ..."
    reason = f": {step.reason}" if step.reason and step.status != "done" else ""
    return f"{step.text} - {step.status.replace('_', ' ')}{reason}"
