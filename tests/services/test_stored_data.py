"""A database of the first release is taken over, dumped by pg_dump, and restored by the manual's steps."""

import json
import os
import re
import subprocess
from pathlib import Path

from sqlalchemy import make_url

from tests.cli.user import eventually
from tests.support.game import Game

RELEASE = Path(__file__).with_name("first_release")
MANUAL = Path(__file__).parents[2] / "docs" / "deployment.md"
OPEN_GOAL = {"id": "7294b1b073634d29"}
# So that no deadline has passed and nothing is old enough to be pruned, on whichever day this runs.
AS_IF_JUST_STORED = """
do $$ declare c record; age interval := now() - (select max(at) from coop.outbox); begin
  for c in select * from information_schema.columns
      where data_type = 'timestamp with time zone' and table_schema in ('brain', 'coop', 'gateway') loop
    execute format('update %1$I.%2$I set %3$I = %3$I + $1', c.table_schema, c.table_name, c.column_name) using age;
  end loop;
end $$"""


def in_postgres(stack, *command):
    """As in the container of Postgres, where its programs need neither address nor password."""
    url = make_url(stack.postgres.url)
    environment = {"PGHOST": url.host, "PGPORT": str(url.port), "PGPASSWORD": url.password}
    environment["PATH"] = os.pathsep.join([str(stack.programs.postgres), os.defpath])
    done = subprocess.run(command, env=environment, cwd=stack.folder, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (0, "")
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
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def shows_what_was_stored(api):
    for path, answer in json.loads((RELEASE / "answers.json").read_text()).items():
        assert holds(api.get(path).json(), answer), path
    assert [agent["name"] for agent in api.get("/v1/agents").json()] == ["Ada", "Bob"]
    assert "the door code is 4711" in api.get("/v1/agents/Ada/memory").text
    assert holds(api.get("/v1/usage").json()["agents"], {"Ada": {"calls": 3, "prompt_tokens": 60, "reply_tokens": 30}})


def test_the_first_releases_database_opens_and_survives_a_restore(own_stack):
    stack, game = own_stack, Game(own_stack)
    stack.start_postgres()
    sql(stack, "-f", RELEASE / "database.sql", "-c", AS_IF_JUST_STORED)
    stack.start_world()
    services = ("runtime", "gateway", "coop", "brain", "reputation", "tools")
    for service in services:
        stack.start(service)
    stack.start_nats()
    stack.wait_until_ready()

    shows_what_was_stored(stack.api)
    assert game.ending(OPEN_GOAL)["status"] == "done"
    assert game.count("Bob", "dirt") >= 3
    eventually(lambda: game.agent("Ada")["state"] == "online")
    assert "home" in game.command("Ada", "!savedPlaces")["text"]
    assert game.command("Bob", '!attack("cow")')["status"] == "refused"

    in_postgres(stack, "pg_dump", "-U", "minehive", "--format=custom", "--file=minehive.dump", "postgres")
    stack.api.put("/v1/roles/Later", json={"role": "admin"}).raise_for_status()
    stack.api.delete("/v1/agents/Ada").raise_for_status()
    for service in services:
        stack.stop(service)
    follow_recipe(stack, "pg_restore|dropdb|createdb|pg_restore")
    stack.wipe_nats()
    for service in ("gateway", "coop", "brain"):
        stack.start(service)
    for path in ("/v1/goals", "/v1/usage"):
        stack.wait_until_ready(path)

    shows_what_was_stored(stack.api)
    assert game.goal(OPEN_GOAL)["status"] == "done"
    game.events(until=lambda event: event["type"] == "goal.ended" and event["data"]["goal"] == OPEN_GOAL["id"])
    assert stack.api.post("/v1/agents", json={"name": "Newcomer"}).status_code == 201
