"""`minehive events`: the event log as JSON lines."""

from datetime import UTC, datetime
from typing import TYPE_CHECKING, Annotated

import typer

from minehive._console import show_json, tell
from minehive._parsing.completing import bot_names, event_types
from minehive._preflight.checks import player_name
from minehive._remote.api import connect
from minehive._remote.event_filter import EventFilter, moment, types_named

if TYPE_CHECKING:
    from minehive._client.events import Event

Types = Annotated[
    list[str] | None,
    typer.Option("--type", metavar="TYPE", autocompletion=event_types, help="Such as goal.ended, or goal. Repeatable."),
]
Agents = Annotated[
    list[str] | None,
    typer.Option(metavar="NAME", autocompletion=bot_names, help="Only what this bot took part in. Repeatable."),
]


def events(
    follow: Annotated[bool, typer.Option("--follow", "-f", help="Print new events until Ctrl-C.")] = False,
    types: Types = None,
    agent: Agents = None,
    since: Annotated[str | None, typer.Option(metavar="TIME", help="Such as 10m, 14:30 or 2026-01-31.")] = None,
    _as_json: Annotated[bool, typer.Option("--json", hidden=True)] = False,  # people add it from habit
) -> None:
    """Print or follow the event log, as JSON lines.

    Without --follow it prints the events of the last 7 days and ends. With it, it begins now, or at --since.
    """
    from minehive._client.event_log import read_events

    wanted = EventFilter(
        types_named(_listed(types)),
        {player_name(name).lower() for name in _listed(agent)},
        None if since is None else moment(since, datetime.now(UTC)),
    )
    printed = 0

    def take(event: "Event") -> None:
        nonlocal printed
        if wanted.passes(event.type, event.at, event.data):
            show_json([event])
            printed += 1

    read_events(connect(), take, recent=0 if follow and since is None else None, goes_on=follow)
    if not printed:
        tell("No such event is in the log. To wait for new ones, add --follow.")


def _listed(values: list[str] | None) -> list[str]:
    return " ".join(values or []).replace(",", " ").split()
