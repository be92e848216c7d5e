"""`run --server` beside other players, of whom the server's list and this home's swarm tell."""

import asyncio
import json

import pytest

from minehive._errors import Problem
from minehive._inputs.team import Bot, roster
from minehive._launcher.swarm import Options
from minehive._preflight import names_in_use
from minehive._preflight.names_in_use import fit_team
from tests.game.status_server import status_server


@pytest.fixture(autouse=True)
def lone_home(monkeypatch, tmp_path):
    monkeypatch.setenv("MINEHIVE_HOME", str(tmp_path))
    monkeypatch.setattr(names_in_use, "STALE_SECONDS", 0)


async def team_beside(bots, online=(), capacity=20):
    players = {"max": capacity, "online": len(online), "sample": [{"name": name} for name in online]}
    status = {"version": {"name": "1.21.4", "protocol": 769}, "players": players, "description": "Steve - New World"}
    async with status_server(body=json.dumps(status).encode()) as address:
        team = await asyncio.to_thread(fit_team, bots, Options(server=address, model="", owners=[]))
    return [bot.name for bot in team]


async def test_default_names_give_way_to_those_who_are_online():
    assert await team_beside(roster([], 3)) == ["Andy", "Jill", "Bob"]
    assert await team_beside(roster([], 3), ["BOB", "Sally"]) == ["Andy", "Jill", "Mike"]


async def test_a_profile_that_would_kick_someone_is_refused():
    with pytest.raises(Problem, match="Ada is playing"):
        await team_beside([Bot("Ada", {"name": "Ada"})], ["ada"])


async def test_a_team_that_no_lan_world_can_hold_is_refused():
    assert len(await team_beside(roster([], 7), capacity=8)) == 7
    with pytest.raises(Problem, match="at most 7 bots"):
        await team_beside(roster([], 8), capacity=8)
