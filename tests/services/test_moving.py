"""Agents wait for room, spread over runtimes, and move when theirs stops or hangs."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.cli.user import eventually, is_alive
from tests.support.game import Game
from tests.support.player import Player
from tests.support.stack import Stack
from tests.support.stories import done
from tests.support.survival import walk_to

RUNTIMES = ("runtime", "runtime-2")
CAPACITY = 3
OUT_OF_SIGHT = 90

pytestmark = pytest.mark.long


@pytest.fixture(scope="module")
def swarm(tmp_path_factory):
    with Stack(tmp_path_factory.mktemp("moving")) as stack:
        stack.start_world()
        for service in ("gateway", "coop"):
            stack.start(service)
        stack.start_nats()
        stack.start_postgres()
        stack.wait_until_ready("/v1/runtimes")
        yield stack


@pytest.fixture
def game(swarm):
    game = Game(swarm)
    yield game
    game.stop_all()


def start_runtimes(stack, *names):
    for name in names:
        if not stack.is_running(name):
            stack.start("runtime", name, MINEHIVE_RUNTIME_CAPACITY=str(CAPACITY), MINEHIVE_DRAIN_SECONDS="120")
    eventually(lambda: hosted(stack).keys() >= set(names))


def hosted(stack):
    names = stack.names_by_pid(RUNTIMES)
    return {names[each["pid"]]: each["agents"] for each in stack.api.get("/v1/runtimes").json() if each["pid"] in names}


def host_of(game, bot):
    return next((name for name, bots in hosted(game.stack).items() if bot in bots), None)


def is_online_on(game, bot, runtime):
    return host_of(game, bot) == runtime and game.agent(bot)["state"] == "online"


def test_an_agent_waits_for_room_and_a_new_runtime_takes_idle_ones(game):
    first = game.api.post("/v1/agents", json={"name": "First"}).json()
    assert (first["state"], first["reason"]) == ("waiting", "No runtime is running. Start one, or check its log.")
    start_runtimes(game.stack, "runtime")
    busy, idle = game.spawn("Busy", "Idle")
    last = game.api.post("/v1/agents", json={"name": "Last"}).json()
    assert last["state"] == "waiting" and "Every runtime is full: together they hold 3" in last["reason"]
    with ThreadPoolExecutor() as pool:
        orders = [pool.submit(game.command, bot, "!stay(200)") for bot in ("First", busy)]
        eventually(lambda: game.agent("First")["action"] and game.agent(busy)["action"])
        done(game, idle, '!rememberHere("base")')
        start_runtimes(game.stack, "runtime-2")
        eventually(lambda: all(is_online_on(game, bot, "runtime-2") for bot in (idle, "Last")))
        assert "base" in done(game, idle, "!savedPlaces")["text"]
        assert not any(order.done() for order in orders)
        for bot in ("First", busy):
            done(game, bot, "!stop")


def test_bots_on_two_runtimes_find_each_other_and_one_finishes_its_order_before_a_drain_moves_it(game):
    start_runtimes(game.stack, *RUNTIMES)
    ada, bob, cyd, dee = game.spawn("Ada", "Bob", "Cyd", "Dee")
    first, second = host_of(game, ada), host_of(game, bob)
    assert host_of(game, cyd) == first != second == host_of(game, dee)
    for giver, receiver, x in ((ada, bob, 0), (cyd, dee, 30)):
        game.give(giver, diamond=1)
        game.put(giver, x, 0, 0)
        game.put(receiver, x, 0, OUT_OF_SIGHT)
    for giver, receiver in ((ada, bob), (cyd, dee)):
        assert game.command(giver, f'!goToPlayer("{receiver}", 500)')["data"]["code"] == "not_seen"
    goal = game.add_goal(items={"diamond": 1}, agents=[ada, bob], holder=bob)
    done(game, cyd, f'!givePlayer("{dee}", "diamond", 1)')
    assert (ending := game.ending(goal))["status"] == "done", ending
    assert (game.count(bob, "diamond"), game.count(dee, "diamond")) == (1, 1)

    game.api.delete(f"/v1/agents/{dee}")
    process = game.stack.process(first)
    with ThreadPoolExecutor() as pool:
        order = pool.submit(game.command, ada, walk_to(game, 15, OUT_OF_SIGHT))
        eventually(lambda: order.done() or game.agent(ada)["action"])
        process.terminate()
        assert order.result()["status"] == "done"
    eventually(lambda: is_online_on(game, ada, second) and is_online_on(game, cyd, second) and not is_alive(process))
    assert "leave the game together" not in game.stack.log(first)


def test_a_frozen_runtime_loses_its_bot_and_does_not_fight_for_it(game):
    start_runtimes(game.stack, *RUNTIMES)
    (ada,) = game.spawn("Ada")
    (other,) = set(RUNTIMES) - {host_of(game, ada)}
    frozen = game.stack.process(host_of(game, ada))
    with ThreadPoolExecutor() as pool:
        order = pool.submit(game.api.post, f"/v1/agents/{ada}/commands", json={"text": "!stay(200)"})
        eventually(lambda: game.agent(ada)["action"])
        frozen.suspend()
        try:
            assert order.result().status_code == 503
            eventually(lambda: is_online_on(game, ada, other))
        finally:
            frozen.resume()
    eventually(lambda: not is_alive(frozen) or len(hosted(game.stack)) == 2)
    done(game, ada, "!stats")

    game.rcon(f"kick {ada} Bye")
    eventually(lambda: "Bye" in game.agent(ada)["reason"])
    eventually(lambda: game.agent(ada)["state"] == "online")

    # Someone else takes the name: the bot stays out, and says why.
    person = Player(game.stack, ada)
    eventually(lambda: game.agent(ada)["state"] == "failed")
    assert "Someone else logged in" in game.agent(ada)["reason"]
    person.leave()


def test_a_part_that_is_gone_leaves_no_child_behind_and_is_named(swarm):
    start_runtimes(swarm, "runtime")
    python, broker = swarm.process("runtime"), swarm.process("coop")
    solver = eventually(lambda: swarm.api.post("/v1/goals", json={"text": "1 dirt"}) and broker.children())
    python.children()[0].kill()
    swarm.kill("coop")
    eventually(lambda: not any(map(is_alive, [python, *solver])))
    assert "Node ended" in swarm.log("runtime")
    swarm.stop("postgres")
    assert "Postgres" in swarm.api.get("/v1/agents").json()["detail"]
