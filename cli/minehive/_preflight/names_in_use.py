"""Keeps a new team from taking the names of others on its server, since a second login kicks the first."""

import asyncio
import time
from collections.abc import Collection, Sequence
from contextlib import closing, suppress
from typing import TYPE_CHECKING

from minehive._console import tell
from minehive._errors import Problem
from minehive._export.setup import running_setup
from minehive._home.home import Home
from minehive._inputs.team import Bot, default_bots
from minehive._launcher.swarm import Options
from minehive._remote.api import connect
from minehive_game.servers.vanilla import STALE_SECONDS
from minehive_proto.basics import Address

if TYPE_CHECKING:
    from minehive_game.servers.status import Status


def names_of_running_swarm() -> list[str]:
    with suppress(Problem), closing(connect()) as api:
        return [agent.name for agent in api.agents()]
    return []


def fit_team(bots: Sequence[Bot], options: Options) -> list[Bot]:
    """The team for `options.server`. A default name gives way; a profile's own is refused if it would kick someone."""
    owners = _lowered(options.owners)
    if options.server is None:
        return renamed(bots, owners)
    swarm = _lowered(names_of_running_swarm())
    status = _status(options.server, options.version)
    deadline = time.monotonic() + STALE_SECONDS
    while _lowered([bot.name for bot in bots]) & _lowered(status.players) - swarm and time.monotonic() < deadline:
        time.sleep(1)
        status = _status(options.server, options.version)

    is_shared = running_setup(Home()).get("settings", {}).get("server") == str(options.server)
    playing = _lowered(status.players) | (swarm if is_shared else set())
    if clash := next((bot.name for bot in bots if bot.profile and bot.name.lower() in playing), None):
        raise Problem(
            f"{clash} is playing on {options.server} already, and a second login would kick them. Give the profile "
            "another name. If that is a bot of a running swarm, give it the goal with `minehive goal`."
        )
    if status.is_lan and status.capacity and len(bots) >= status.capacity:
        raise Problem(
            f"A world opened to LAN holds {status.capacity} players, you included, and no setting changes that. "
            f"Use at most {status.capacity - 1} bots, or a dedicated server."
        )
    team = renamed(bots, playing | swarm | owners)
    if gone := [old.name for old, new in zip(bots, team, strict=True) if old != new]:
        tell(f"Others use {', '.join(gone)}, so this team is {', '.join(bot.name for bot in team)}.")
    return team


def renamed(bots: Sequence[Bot], taken: Collection[str]) -> list[Bot]:
    """`taken` is in lower case."""
    spare = default_bots([*taken, *(bot.name for bot in bots)])
    return [next(spare) if not bot.profile and bot.name.lower() in taken else bot for bot in bots]


def _lowered(names: Collection[str]) -> set[str]:
    return {name.lower() for name in names}


def _status(server: Address, version: str) -> "Status":
    from minehive_game.servers.finding import ServerProblem, find_server  # slow to import

    try:
        return asyncio.run(find_server(server, version)).status
    except ServerProblem as problem:
        raise Problem(str(problem)) from None
