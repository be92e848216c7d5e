"""`minehive goal` and `minehive hive`: the running swarm's goals."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Annotated, Any

import typer

from minehive._commands.dry_run import show_plan
from minehive._console import show, show_json, show_table, tell
from minehive._errors import BadInput
from minehive._inputs.building_options import BuildingOptions
from minehive._inputs.points import point_of
from minehive._inputs.team import named_bot
from minehive._parsing.arguments import (
    At,
    BlueprintFile,
    Force,
    InDimension,
    Json,
    JsonLines,
    Replace,
    Rotate,
    StandIns,
    Switch,
    Timeout,
)
from minehive._parsing.completing import bot_names
from minehive._remote.answers import Goal
from minehive._remote.api import Api, connect
from minehive._remote.progress import follow
from minehive._remote.results import RunResult
from minehive_proto.hive.goals import SHORT_ID, Hive


def goal(
    words: Annotated[
        list[str] | None, typer.Argument(metavar="GOAL", help='Such as "16 torch" or "a 5 by 5 hut with a door".')
    ] = None,
    chest: Annotated[str | None, typer.Option(metavar="X,Y,Z", help="Put the items in this chest.")] = None,
    keep: Annotated[bool, typer.Option("--keep", help="Keep that many in the chest, until cancelled.")] = False,
    to: Annotated[str | None, typer.Option(metavar="PLAYER", help="Hand the items to this player or bot.")] = None,
    blueprint: BlueprintFile = None,
    task_id: Annotated[str | None, typer.Option("--id", metavar="ID", help="The task in the blueprint's file.")] = None,
    at: At = None,
    rotate: Rotate = 0,
    swaps: Replace = None,
    stand_ins: StandIns = False,
    dimension: InDimension = None,
    force: Force = False,
    agents: Annotated[
        list[str] | None,
        typer.Option(metavar="A,B", autocompletion=bot_names, help="The team; the free bots if unset."),
    ] = None,
    timeout: Timeout = None,
    plan: Annotated[bool, typer.Option("--plan", help="Only show the plan.")] = False,
    picture: Annotated[
        Path | None, typer.Option(metavar="FILE", help="With --plan: save a building's picture here.")
    ] = None,
    listing: Annotated[bool, typer.Option("--list", help="List the open goals and the last that ended.")] = False,
    cancel: Annotated[str | None, typer.Option(metavar="ID", help="Cancel this goal.")] = None,
    undo: Annotated[
        str | None, typer.Option(metavar="ID", help='Take back this building or area goal, or the "last".')
    ] = None,
    as_json: JsonLines = False,
) -> None:
    """Give the running swarm a goal, or list and cancel goals.

    It follows the goal to its end, and exits with 0 only if it was verified. Ctrl-C cancels the goal.
    """
    mistakes = (
        (
            sum(map(bool, (words, blueprint, undo, listing, cancel))) != 1,
            'Give a goal, such as `minehive goal "16 torch"`, or else one of --blueprint, --undo, --list and --cancel.',
        ),
        (
            (listing or cancel) and (chest or keep or to or agents or timeout or plan or force or dimension),
            "--list and --cancel stand alone.",
        ),
        (picture and not plan, "--picture goes with --plan."),
    )
    for is_made, advice in mistakes:
        if is_made:
            raise BadInput(advice)
    building = BuildingOptions(blueprint, task_id, at, rotate, swaps or []).fields()
    if listing:
        return _list(connect(), as_json=as_json)
    if cancel:
        return _cancel(connect(), cancel, as_json=as_json)
    body: dict[str, Any] = {
        "text": " ".join(words) if words else None,
        "undo": undo,
        "chest": dict(point_of("--chest", chest)) if chest is not None else None,
        "keep": keep,
        "dimension": dimension,
        "force": force,
        "stand_ins": stand_ins,
        "player": named_bot(to).name if to is not None else None,
        "agents": agents and [named_bot(name).name for name in " ".join(agents).replace(",", " ").split()],
        "timeout_seconds": timeout,
        **building,
    }
    api = connect()
    success = show_plan(api, body, picture, as_json=as_json) if plan else _pursue(api, body, as_json=as_json)
    raise typer.Exit(0 if success else 1)


def hive(
    switch: Annotated[
        Switch | None, typer.Argument(metavar="on|off", case_sensitive=False, help="If none, only show it.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Show or switch hive mode.

    On pauses the bots' own goals; off ends the swarm's.
    """
    body = {"enabled": switch == "on"} if switch else None
    enabled = connect().ask(Hive, "PUT" if switch else "GET", "/v1/hive", body).enabled
    if as_json:
        show_json([{"enabled": enabled}])
    else:
        show(f"Hive mode is {'on' if enabled else 'off'}.")


def _pursue(api: Api, body: dict[str, Any], *, as_json: bool) -> bool:
    # In a thread, since the goal is accepted even if Ctrl-C comes before the answer, and must then be cancelled.
    with ThreadPoolExecutor(1) as pool:
        posting = pool.submit(api.post_goal, body)
        try:
            posted = posting.result()
        except KeyboardInterrupt:
            api.cancel_goal(posting.result().id)
            raise
    tell(f"Goal {posted.id[:SHORT_ID]}: {posted.describe()}", "bold")
    for departure in posted.departures:
        tell(departure, "yellow")
    latest = follow(api, posted, until=_stands)
    if not latest.has_ended:
        say = tell if as_json else show
        say(f"The swarm keeps it filled, until: minehive goal --cancel {latest.id[:SHORT_ID]}", "green")
        show_json([latest] if as_json else [])
        return True
    result = RunResult.of_goal(latest)
    result.report(as_json=as_json)
    return result.success


def _stands(goal: Goal) -> bool:
    """A standing goal is followed only to its first look into the chest, which shows whether there is one."""
    return goal.keep and bool(goal.achieved or goal.missing or goal.status == "queued")


def _list(api: Api, *, as_json: bool) -> None:
    if as_json:
        show_json(api.goals())
        return
    rows = [[each.id, each.status, ",".join(each.agents), each.describe(), each.tell()] for each in api.goals()]
    if rows:
        show_table(["ID", "STATUS", "BOTS", "GOAL", "NEWS"], rows)
    else:
        tell('The swarm has had no goal. Give it one, such as `minehive goal "16 torch"`.')


def _cancel(api: Api, goal_id: str, *, as_json: bool) -> None:
    if not goal_id.strip().isalnum():
        raise BadInput(f"{goal_id[:40]!r} is not a goal's id. `minehive goal --list` shows them.")
    ended = api.cancel_goal(goal_id.strip())
    if as_json:
        show_json([ended])
    else:
        show(f"{ended.describe()}: {ended.tell()}".strip())
