"""Parts of a swarm die, and the work goes on."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from minehive_proto.agents import LEASE_SECONDS
from tests.cli.user import eventually, is_alive
from tests.support.game import Game
from tests.support.player import Player
from tests.support.stack import Stack

RUNTIMES = ("runtime", "runtime-2")


@pytest.fixture(scope="module")
def swarm(tmp_path_factory):
    with Stack(tmp_path_factory.mktemp("outages")) as stack:
        stack.start_all()
        yield stack


@pytest.fixture
def game(swarm):
    """With two runtimes, whatever the last test has done to them."""
    for name in RUNTIMES:
        if not swarm.is_running(name):
            swarm.start("runtime", name)
    eventually(lambda: all(runtime_id(swarm, name) for name in RUNTIMES))
    game = Game(swarm)
    yield game
    game.stop_all()


def runtime_id(stack, name):
    known = stack.api.get("/v1/runtimes").json()
    return next((runtime["id"] for runtime in known if runtime["pid"] == stack.process(name).pid), None)


def host_of(game, bot):
    return next(name for name in RUNTIMES if runtime_id(game.stack, name) == game.agent(bot)["runtime"])


def events_until_gone(game, bot):
    game.stop_all()
    return game.events(until=lambda event: event["type"] == "agent.removed" and event["data"]["agent"] == bot)


def start_chopping(game, bot):
    game.plant_tree(5, 0)
    game.plant_tree(-5, 0)
    goal = game.add_goal(text="20 oak_planks")
    eventually(lambda: game.count(bot, "oak_log"))
    return goal


def test_a_goal_outlives_its_broker_and_ends_once(game):
    (ada,) = game.spawn("Ada")
    goal = start_chopping(game, ada)
    solver = game.stack.process("coop").children()
    game.stack.kill("coop")
    assert game.api.get("/readyz").status_code == 503
    game.stack.start("coop")
    game.stack.start("coop", "coop-2")
    assert game.ending(goal)["status"] == "done"
    assert (game.count(ada, "oak_planks"), game.count(ada, "oak_log")) == (20, 0)
    assert not any(map(is_alive, solver))
    events = events_until_gone(game, ada)
    assert [event["type"] for event in events if event["data"].get("goal") == goal["id"]].count("goal.ended") == 1
    game.stack.stop("coop-2")


def test_when_node_dies_the_runtime_ends_and_the_goal_goes_on_elsewhere(game):
    (ada,) = game.spawn("Ada")
    first, host = game.agent(ada)["runtime"], host_of(game, ada)
    goal = start_chopping(game, ada)
    python = game.stack.process(host)
    python.children()[0].kill()
    eventually(lambda: not is_alive(python))
    assert "Node ended" in game.stack.log(host)
    assert (game.ending(goal)["status"], game.count(ada, "oak_planks")) == ("done", 20)
    assert game.agent(ada)["runtime"] != first


def test_a_frozen_runtime_loses_its_bot_and_does_not_fight_for_it(game):
    (ada,) = game.spawn("Ada")
    first, host = game.agent(ada)["runtime"], host_of(game, ada)
    frozen = game.stack.process(host)
    with ThreadPoolExecutor() as pool:
        order = pool.submit(game.api.post, f"/v1/agents/{ada}/commands", json={"text": "!goToCoordinates(0, -60, 0)"})
        eventually(lambda: game.agent(ada)["action"])
        frozen.suspend()
        try:
            assert order.result().status_code == 503
            eventually(lambda: (now := game.agent(ada))["runtime"] != first and now["state"] == "online")
        finally:
            frozen.resume()
    eventually(lambda: not is_alive(frozen) or len(game.api.get("/v1/runtimes").json()) == 2)
    assert game.command(ada, "!stats")["status"] == "done"

    # Someone else takes the name: the bot stays out, and says why.
    person = Player(game.stack, ada)
    eventually(lambda: game.agent(ada)["state"] == "failed")
    assert "Someone else logged in" in game.agent(ada)["reason"]
    person.leave()


def test_an_outage_of_bus_and_database_moves_nobody_and_loses_no_event(game):
    (ada,) = game.spawn("Ada")
    runtime = game.agent(ada)["runtime"]
    game.stack.stop("postgres")
    assert "Postgres" in game.api.get("/v1/agents").json()["detail"]
    game.stack.wipe_nats()
    time.sleep(LEASE_SECONDS + 1)
    assert ada in game.players()
    game.stack.start_postgres()
    game.stack.wait_until_ready()
    game.events(until=lambda event: event["data"].get("agent") == ada)  # the stream is being filled again
    eventually(lambda: game.api.post(f"/v1/agents/{ada}/commands", json={"text": "!stats"}).is_success)
    assert game.agent(ada)["runtime"] == runtime

    game.rcon(f"kick {ada} Bye")
    eventually(lambda: "Bye" in game.agent(ada)["reason"])
    eventually(lambda: ada in game.players())
    events = [event for event in events_until_gone(game, ada) if event["data"].get("agent") == ada]
    assert events[0]["type"] == "agent.added"
    assert {event["data"]["runtime"] for event in events if event["type"] == "agent.state"} == {runtime}
