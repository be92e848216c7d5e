"""What a stop ends and what it leaves, and goals that meet a busy bot or ask for what cannot be had."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from tests.cli.user import eventually
from tests.support.asking import visitor
from tests.support.stories import Stories, build, done

story = Stories()
played, test_story = story.as_tests()


def steps_of(goal, bot):
    return [step for step in goal["plan"]["steps"] if step["bot"] == bot]


def goal_with(game, bot):
    return next((goal for goal in game.api.get("/v1/goals").json() if bot in goal["agents"]), None)


@story
def a_stopped_bot_leaves_its_goals_to_the_others(game):
    ada, bob = game.spawn("Ada", "Bob")
    game.plant_tree(0, 14)
    game.plant_tree(5, 14)
    game.give(ada, birch_planks=2)
    running = game.add_goal(text="4 oak_log", agents=[ada, bob], holder=ada)
    queued = game.add_goal(text="4 stick", agents=[ada, bob])
    his = game.add_goal(text="1 dirt", agents=[ada, bob], holder=bob)
    assert his["id"][:6] in done(game, bob, "!stop")["text"]
    had = len(steps_of(game.goal(running), bob))
    assert (game.goal(his)["status"], "had to end in its hands" in game.goal(his)["reason"]) == ("interrupted", True)
    for goal in map(game.ending, (running, queued)):
        assert (goal["status"], goal["agents"]) == ("done", [ada]), goal
    assert len(steps_of(game.goal(running), bob)) <= had
    assert not steps_of(game.goal(queued), bob)


@story
def a_goal_takes_a_bot_that_follows_and_waits_for_a_later_order(game):
    (ada,) = game.spawn("Ada")
    game.plant_tree(0, 12)
    game.give(ada, birch_planks=2)
    with visitor(game, "Steve", ada) as steve, ThreadPoolExecutor() as pool:
        following = pool.submit(game.command, ada, f'!followPlayer("{steve.name}")')
        eventually(lambda: game.agent(ada)["action"] == "!followPlayer")
        assert game.ending(game.add_goal(text="4 stick", agents=[ada]))["status"] == "done"
        assert following.result()["text"] == "Interrupted by a new goal."

        goal = game.add_goal(text="3 oak_log", agents=[ada])
        pool.submit(game.command, ada, "!stay(-1)")
        eventually(lambda: f"Waiting for {ada}, who is busy with !stay" in game.goal(goal)["reason"])
        assert game.agent(ada)["action"] == "!stay"
        done(game, ada, "!stay(0)")
        ended = game.ending(goal)
    assert (ended["status"], {step["status"] for step in ended["plan"]["steps"]} - {"interrupted"}) == (
        "done",
        {"done"},
    )


@story
def a_goal_with_a_part_that_cannot_be_had_is_refused_before_anyone_moves(game):
    (ada,) = game.spawn("Ada")
    build(game, ada, ((3, 0, 3), (3, 0, 3), "chest"), ((5, 0, 3), (5, 0, 3), "furnace"))
    for text, part in (("1 beacon", "nether_star"), ("1 elytra", "elytra"), ("8 torch, 1 end_stone", "end_stone")):
        ended = game.ending(game.add_goal(text=text, agents=[ada]))
        assert (ended["status"], ended["plan"]["steps"]) == ("refused", []), ended
        assert f"Put 1 {part} into a chest, look at it and say !shareChest" in ended["reason"]
    chest = {"x": game.x + 3, "y": -60, "z": game.z + 3}
    assert game.ending(game.add_goal(text="1 elytra", agents=[ada], sources=[chest]))["status"] == "refused"
    build(game, ada, ((3, 0, -3), (3, 0, -3), "chest"))
    game.rcon(f"item replace block {game.at(3, 0, -3)} container.0 with minecraft:elytra")
    ended = game.ending(game.add_goal(text="1 elytra", agents=[ada], sources=[chest | {"z": game.z - 3}]))
    assert (ended["status"], game.count(ada, "elytra")) == ("done", 1), ended


def test_stopping_the_bot_that_was_given_a_task_ends_the_task(game):
    ada, bob = game.spawn("Ada", "Bob")
    for x in range(-12, 13, 6):
        game.plant_tree(x, 20)
    build(game, ada, ((2, 0, -3), (2, 0, -3), "chest"))
    with ThreadPoolExecutor() as pool:
        task = pool.submit(game.command, bob, f'!task("20 oak_log into the chest at {game.at(2, 0, -3)}")')
        goal = eventually(lambda: game.agent(ada)["action"] and goal_with(game, bob))
        done(game, ada, "!stop")
        eventually(lambda: game.goal(goal)["plan"]["revision"] > 1)
        assert (game.goal(goal)["status"], game.goal(goal)["agents"]) == ("running", [bob])
        done(game, bob, "!stop")
        assert (task.result()["status"], "had been given to it" in task.result()["text"]) == ("interrupted", True)


@pytest.mark.parametrize("stop", [("POST", "/v1/stop", None), ("PUT", "/v1/hive", {"enabled": False})], ids=str)
def test_a_goal_that_a_model_was_reading_at_a_stop_never_starts(game, model, stop):
    is_reading, is_stopped = Event(), Event()

    def slowly(_):
        is_reading.set()
        is_stopped.wait(60)
        return '{"stick": 4}'

    (ada,) = game.spawn("Ada", profile={"model": model.spec})
    game.give(ada, oak_planks=2)
    model.replies = [slowly]
    with ThreadPoolExecutor() as pool:
        asking = pool.submit(game.add_goal, text="something to poke the fire with")
        assert is_reading.wait(60)
        method, path, body = stop
        game.api.request(method, path, json=body).raise_for_status()
        is_stopped.set()
        goal = asking.result()
    assert (goal["status"], goal["items"], goal["plan"]["steps"]) == ("interrupted", {"stick": 4}, [])
    assert game.ending(game.add_goal(text="4 stick"))["status"] == "done"
