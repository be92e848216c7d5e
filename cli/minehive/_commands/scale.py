"""`minehive scale`: add runtimes or drain them."""

import re
import time
from typing import Annotated

import psutil
import typer

from minehive import _settings
from minehive._console import show, tell
from minehive._errors import BadInput, Problem
from minehive._home.home import Home
from minehive._launcher import runtimes
from minehive._processes.supervisor import START_SECONDS
from minehive._remote.api import Api, connect
from minehive_proto.agents.listings import Runtime

POLL_SECONDS = 0.25
PROJECT_SETTING = "COMPOSE_PROJECT_NAME"


def scale(
    context: typer.Context,
    count: Annotated[
        int, typer.Argument(metavar="N", min=1, max=runtimes.MAX_RUNTIMES, help="How many processes host the bots.")
    ],
    project: Annotated[str | None, typer.Option(metavar="NAME", help="Scale this Compose project.")] = None,
) -> None:
    """Add or drain runtimes until there are N.

    They are the processes of `up`, or else Compose's containers. A drained runtime hands its bots to the others.
    """
    home = Home()
    if project is None and home.runs_the_swarm():
        _scale_processes(home, connect(), count)
    else:
        usual = _settings.text(PROJECT_SETTING) or context.obj.get(PROJECT_SETTING) or "minehive"
        _scale_containers(home, usual if project is None else project.strip(), count, is_named=project is not None)
    show(f"{count} runtime{' is' if count == 1 else 's are'} running.", "green")


def _scale_processes(home: Home, api: Api, count: int) -> None:
    runtimes.wish_for(home.folder, count)
    deadline = time.monotonic() + START_SECONDS
    while not _have_reported(runtimes.running(home.folder), api, count):
        if time.monotonic() > deadline:
            raise Problem(
                f"There are still not {count} runtimes after {START_SECONDS} s. Their logs are in {home.logs}"
            )
        time.sleep(POLL_SECONDS)
    for agent in api.agents():
        if agent.state != "online":
            tell(f"{agent.name} is {agent.state}. {agent.reason}".strip(), "yellow")


def _have_reported(wardens: list[int], api: Api, count: int) -> bool:
    reported = {each.pid for each in api.ask(list[Runtime], "GET", "/v1/runtimes") if not each.draining}
    try:
        families = [{child.pid for child in psutil.Process(pid).children(recursive=True)} for pid in wardens]
    except psutil.Error:
        return False
    return len(families) == count and all(family & reported for family in families)


def _scale_containers(home: Home, name: str, count: int, *, is_named: bool) -> None:
    from minehive._launcher.containers import NoContainers, scale_containers

    if not re.fullmatch("[a-z0-9][a-z0-9_-]*", name):
        raise BadInput(f"{name[:40]!r} is not the name of a Compose project. `docker compose ls` lists them.")
    try:
        scale_containers(name, count)
    except NoContainers as problem:
        no_up = "" if is_named else f"no `minehive up` with its data in {home.folder} runs this swarm, and "
        raise Problem(f"There is nothing to scale: {no_up}{problem}. Run this where the swarm was started.") from None
