"""A home that commit 83857e3 wrote opens whole. `answers.json` is what its API said before it stopped."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import httpx
import pytest
from sqlalchemy import make_url

from minehive._servers.rcon import Rcon, RconLogin
from minehive_proto.basics import Address
from tests.cli.user import User, eventually, free_ports
from tests.support.game import Game
from tests.support.stack import Stack

STORED = Path(__file__).with_name("home_format_1")
MANUAL = Path(__file__).parents[2] / "docs" / "deployment.md"
OPEN_GOALS = {"dirt": "27e9a5c163cd4f3e", "wall": "e462641bbbe740aa", "voted for": "7eac205a194d4a4b"}
# So that no deadline has passed and nothing is old enough to be pruned, on whichever day this runs.
AS_IF_JUST_STORED = """
do $$ declare c record; age interval := now() - (select max(at) from coop.outbox); begin
  for c in select * from information_schema.columns
      where data_type = 'timestamp with time zone'
      and table_schema in ('brain', 'coop', 'gateway', 'reputation', 'tools') loop
    execute format('update %1$I.%2$I set %3$I = %3$I + $1', c.table_schema, c.table_name, c.column_name) using age;
  end loop;
end $$"""
# That release stored the keys that it did not know, whatever they held.
WITH_A_KEY_OF_LATER_RELEASES = """
update gateway.agents set profile = (profile::jsonb || '{"join_commands": 7}')::json where key = 'bob'"""
SHIFTED_TIMES = ("at", "made_at", "deadline")


def in_postgres(stack, *command):
    """As in the container of Postgres, where its programs need neither address nor password."""
    url = make_url(stack.postgres.url)
    environment = {"PGHOST": url.host, "PGPORT": str(url.port), "PGPASSWORD": url.password}
    environment["PATH"] = os.pathsep.join([str(stack.programs.postgres), os.defpath])
    done = subprocess.run(command, env=environment, cwd=stack.folder, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (0, ""), done.stderr
    return done.stdout


def sql(stack, *options):
    return in_postgres(stack, "psql", "-U", "minehive", "-d", "postgres", "-qAt", "-v", "ON_ERROR_STOP=1", *options)


def follow_recipe(stack, programs):
    lines = re.findall(rf"^docker compose exec -T postgres ((?:{programs}) .*)", MANUAL.read_text(), re.MULTILINE)
    assert len(lines) == len(programs.split("|"))
    for line in lines:
        in_postgres(stack, "sh", "-c", line.replace("/tmp/", ""))


def holds(new, old):
    """Answers may gain fields."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items() if key not in SHIFTED_TIMES)
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def load_database(stack):
    """From a dump, since Postgres's own files open with one major version only."""
    stack.start_postgres()
    sql(stack, "-f", STORED / "database.sql", "-c", AS_IF_JUST_STORED, "-c", WITH_A_KEY_OF_LATER_RELEASES)


def shows_what_was_stored(api):
    # The changelog tells of this new name for a kind of step.
    answers = re.sub(r'("kind"|"text"): "gather', r'\1: "collect', (STORED / "answers.json").read_text())
    for path, answer in json.loads(answers).items():
        assert holds(now := api.get(path).json(), answer), (path, now)
    assert [agent["name"] for agent in api.get("/v1/agents").json()] == ["Ada", "Bob"]
    assert holds(api.get("/v1/usage").json()["agents"], {"Ada": {"calls": 2, "prompt_tokens": 40, "reply_tokens": 20}})
    assert holds(api.get("/v1/reputation").json(), [{"name": "Ada", "events": 1}, {"name": "Bob", "events": 4}])
    assert "3b21a3acd4f44570" in [claim["id"] for claim in api.get("/v1/claims").json()]
    assert {"chest", "contents", "station"} <= {seen["kind"] for seen in api.get("/v1/observations").json()}


@pytest.fixture
def upgraded(tmp_path):
    """`minehive up` on that home."""
    user, (rcon_port,) = User(tmp_path), free_ports(1)
    shutil.copytree(STORED / "home", user.home)
    with Stack(user.home) as stack:
        load_database(stack)
    up = user.start("up", MINEHIVE_RCON_PORT=rcon_port)
    try:
        user.api = httpx.Client(base_url=up.wait_for(r"API: (\S+)")[1], timeout=120, trust_env=False)
        user.api.headers["Authorization"] = f"Bearer {(STORED / 'home' / 'token').read_text()}"
        password = (STORED / "home" / "rcon-password").read_text()
        user.rcon = Rcon(RconLogin(Address(host="127.0.0.1", port=rcon_port), password)).run
        up.wait_for("Online: Ada, Bob")
        yield user
    finally:
        up.process.terminate()
        up.process.wait()


def test_the_home_opens_and_its_open_goals_are_finished(upgraded):
    game = Game(upgraded)
    game.x = 0
    shows_what_was_stored(game.api)
    for goal in OPEN_GOALS.values():
        assert (ended := game.ending({"id": goal}))["status"] == "done", ended
    assert game.count("Bob", "dirt") > 20  # he had 16, and may have climbed out on a few of the 30
    assert game.count("Ada", "apple") == 3
    assert all(game.has_block(x, y, 4, "oak_planks") for x in range(-12, -8) for y in range(3))
    assert game.has_block(-1, 1, -11, "oak_planks") and "oak_log" in game.rcon("data get block -3 -60 3 Items")

    assert game.command("Ada", '!goToRememberedPlace("home")')["status"] == "done"
    assert game.command("Bob", '!attack("cow")')["status"] == "refused"
    assert not game.command("Bob", "!modes")["data"]["modes"]["hunting"]["on"]
    assert game.command("Bob", "!checkBlueprint")["data"] == {"fixes": 0, "unseen": 0}
    assert game.command("Bob", "!goToCoordinates(23, -60, 23, 0)")["status"] == "failed"  # it is kept out there
    game.events(until=lambda event: event["type"] == "deal.struck")


def test_a_dump_of_it_is_restored_by_the_manuals_steps(own_stack):
    stack = own_stack
    load_database(stack)
    in_postgres(stack, "pg_dump", "-U", "minehive", "--format=custom", "--file=minehive.dump", "postgres")
    sql(stack, "-c", "delete from gateway.roles")
    follow_recipe(stack, "pg_restore|dropdb|createdb|pg_restore")
    for service in ("gateway", "coop"):
        stack.start(service)
    stack.start_nats()
    stack.wait_until_ready("/v1/goals")

    assert stack.api.get("/v1/roles").json() == [{"name": "Sam", "role": "operator"}]
    eventually(lambda: Game(stack).events(until=lambda event: event["type"] == "deal.struck"))
    assert stack.api.post("/v1/agents", json={"name": "Newcomer"}).status_code == 201
