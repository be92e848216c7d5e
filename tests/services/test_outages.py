"""Parts of a swarm die, and the work goes on."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from minehive_proto.agents import LEASE_SECONDS
from tests.cli.user import eventually, is_alive
from tests.support.game import Game
from tests.support.player import Player
from tests.support.throttle import throttled


@pytest.fixture
def game(own_stack):
    own_stack.start_all()
    return Game(own_stack)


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
    game.stack.start("coop", "coop-2")
    game.stack.start("coop", "coop-3")
    assert game.ending(goal)["status"] == "done"
    assert (game.count(ada, "oak_planks"), game.count(ada, "oak_log")) == (20, 0)
    assert not any(map(is_alive, solver))
    game.stop_all()
    events = game.events(until=lambda event: event["type"] == "agent.removed")
    assert [event["type"] for event in events].count("goal.ended") == 1


def test_when_node_dies_the_runtime_ends_and_the_goal_goes_on_elsewhere(game):
    (ada,) = game.spawn("Ada")
    first = game.agent(ada)["runtime"]
    game.stack.start("runtime", "runtime-2")
    goal = start_chopping(game, ada)
    python = game.stack.process("runtime")
    python.children()[0].kill()
    eventually(lambda: not is_alive(python))
    assert "Node ended" in game.stack.log("runtime")
    assert (game.ending(goal)["status"], game.count(ada, "oak_planks")) == ("done", 20)
    assert game.agent(ada)["runtime"] != first


def test_a_frozen_runtime_loses_its_bot_and_does_not_fight_for_it(game):
    (ada,) = game.spawn("Ada")
    first = game.agent(ada)["runtime"]
    game.stack.start("runtime", "runtime-2")
    frozen = game.stack.process("runtime")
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
    game.stack.start("runtime", "runtime-2")
    game.stack.stop("postgres")
    assert "Postgres" in game.api.get("/v1/agents").json()["detail"]
    game.stack.wipe_nats()
    time.sleep(LEASE_SECONDS + 1)
    assert ada in game.players()
    game.stack.start_postgres()
    game.stack.wait_until_ready()
    eventually(lambda: game.api.post(f"/v1/agents/{ada}/commands", json={"text": "!stats"}).is_success)
    assert game.agent(ada)["runtime"] == runtime

    game.rcon(f"kick {ada} Bye")
    eventually(lambda: "Bye" in game.agent(ada)["reason"])
    eventually(lambda: ada in game.players())
    game.stop_all()
    events = game.events(until=lambda event: event["type"] == "agent.removed")
    assert events[0]["type"] == "agent.added"
    assert {event["data"]["runtime"] for event in events if event["type"] == "agent.state"} == {runtime}


def test_ten_bots_on_two_runtimes_get_past_a_login_throttle(own_stack):
    stack = own_stack
    stack.start_world()
    stack.start("gateway")
    stack.start_nats()
    stack.start_postgres()
    with throttled(stack.server) as (relay, verdicts):
        for name in ("runtime", "runtime-2"):
            stack.start("runtime", name, MINEHIVE_SERVER=f"localhost:{relay.port}")
        stack.wait_until_ready("/v1/runtimes")
        eventually(lambda: len(stack.api.get("/v1/runtimes").json()) == 2)
        for number in range(10):
            stack.api.post("/v1/agents", json={"name": f"Bot{number}"}).raise_for_status()
        eventually(lambda: len(Game(stack).players()) == 10, 180)
    assert [len(runtime["agents"]) for runtime in stack.api.get("/v1/runtimes").json()] == [5, 5]
    assert verdicts.count(True) == 10
    assert 0 < verdicts.count(False) < 12
