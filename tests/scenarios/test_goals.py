from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.cli.user import eventually
from tests.support.stories import done


def running_step(game, goal, kind):
    steps = game.goal(goal)["plan"]["steps"]
    return next((step for step in steps if (step["kind"], step["status"]) == (kind, "running")), None)


def start_long_goal(game, **more):
    for x in (-6, 6):
        for z in (-6, 6):
            game.plant_tree(x, z)
    goal = game.add_goal(items={"oak_log": 14}, **more)
    eventually(lambda: running_step(game, goal, "collect"))
    return goal


def test_ingredients_and_the_table_are_with_different_bots(game):
    ada, bob, cat = game.spawn("Ada", "Bob", "Cat")
    game.give(ada, iron_block=1)
    game.give(bob, cherry_log=1)
    game.give(cat, crafting_table=1)
    goal = game.ending(game.add_goal(text="1 iron pickaxe, 2 iron ingots"))
    assert (goal["status"], goal["model_calls"]) == ("done", 0), goal
    assert game.count(goal["holder"], "iron_pickaxe") == 1
    assert game.count(goal["holder"], "iron_ingot") >= 2
    assert "give" in [step["kind"] for step in goal["plan"]["steps"]]
    assert [sum(sheet.values()) for sheet in goal["time"].values()] == pytest.approx([goal["seconds"]] * 3, abs=0.1)
    assert goal["time"][goal["holder"]]["handing_over"] > 0 < sum(each["clicking"] for each in goal["time"].values())
    assert not any(sheet["digging"] for sheet in goal["time"].values())

    events = game.events(until=lambda event: event["type"] == "goal.ended" and event["data"]["goal"] == goal["id"])
    of_goal = [event for event in events if event["data"].get("goal") == goal["id"]]
    assert [event["type"] for event in of_goal[:3]] == ["goal.accepted", "goal.planned", "step.started"]
    assert of_goal[0]["trace"] == of_goal[-1]["trace"] != ""


def test_an_impossible_goal_is_refused_with_what_is_missing(game):
    assert "no bot" in game.add_goal(text="torch")["reason"]
    (ada,) = game.spawn("Ada")
    goal = game.ending(game.add_goal(items={"elytra": 1}, agents=[ada]))
    assert (goal["status"], goal["plan"]["steps"], goal["missing"]) == ("refused", [], {"elytra": 1})
    assert "elytra" in goal["reason"]


def test_the_hive_replans_when_its_tree_is_gone(game):
    (ada,) = game.spawn("Ada")
    game.plant_tree(14, 0, "oak")
    game.plant_tree(-20, 0, "birch")
    goal = game.add_goal(text="4 sticks")
    assert "oak_log" in eventually(lambda: running_step(game, goal, "collect"))["text"]
    game.fill((14, 0, 0), (14, 3, 0), "air")
    goal = game.ending(goal)
    assert (goal["status"], goal["plan"]["revision"], game.count(ada, "stick")) == ("done", 2, 4), goal


def test_goals_queue_for_their_bots_and_can_be_cancelled(game):
    (ada,) = game.spawn("Ada")
    game.give(ada, birch_planks=2)
    assert game.api.get("/v1/hive").json() == {"enabled": False}
    first = start_long_goal(game)
    second = game.add_goal(text="4 stick")
    assert (second["status"], game.api.get("/v1/hive").json()) == ("queued", {"enabled": True})
    assert game.api.delete(f"/v1/goals/{first['id']}").json()["status"] == "interrupted"
    assert (game.ending(second)["status"], game.count(ada, "stick")) == ("done", 4)
    assert game.api.delete(f"/v1/goals/{second['id']}").json()["status"] == "done"
    assert game.count(ada, "oak_log") < 14


def test_switching_the_hive_off_or_running_out_of_time_stops_the_bots(game):
    (ada,) = game.spawn("Ada")
    goal = start_long_goal(game)
    game.api.put("/v1/hive", json={"enabled": False})
    assert game.ending(goal)["status"] == "interrupted"
    eventually(lambda: game.agent(ada)["action"] is None, 10)
    assert game.ending(game.add_goal(items={"oak_log": 14}, timeout_seconds=2))["status"] == "timed_out"
    eventually(lambda: game.agent(ada)["action"] is None, 10)


def test_own_goals_pause_in_hive_mode_and_resume_after_it(game, model):
    (ada,) = game.spawn("Ada", profile={"model": model.spec})
    (bob,) = game.spawn("Bob")
    game.give(ada, birch_planks=2)
    for x in (-6, 6):
        game.plant_tree(x, 6)
    model.replies = ["{}", "!stay(500)", "At your service.", "!stay(500)", "!stay(500)"]
    done(game, ada, '!goal("stand guard")')
    eventually(lambda: game.agent(ada)["action"] == "!stay")
    own = done(game, bob, '!goal("8 oak logs")')["data"]

    done(game, bob, '!hive("ON")')
    eventually(lambda: [game.agent(bot)["action"] for bot in (ada, bob)] == [None, None])
    assert "Paused" in game.goal(own)["reason"]
    assert game.message(ada, "hello").json()["text"] == "At your service."
    swarms = game.ending(game.add_goal(text="4 stick"))
    assert (swarms["status"], sorted(swarms["agents"]), len(model.requests)) == ("done", [ada, bob], 3)

    done(game, bob, '!hive("off")')
    eventually(lambda: game.agent(ada)["action"] == "!stay" and game.goal(own)["status"] == "running")
    assert game.api.get("/v1/hive").json() == {"enabled": False}
    game.give(ada, birch_log=1)
    assert game.ending(game.add_goal(text="crafting table", agents=[ada]))["status"] == "done"
    eventually(lambda: len(model.requests) == 5)


def test_an_order_comes_before_a_step_and_stop_ends_the_goals_of_a_lone_bot(game):
    (ada,) = game.spawn("Ada")
    game.give(ada, bread=1)
    goal = start_long_goal(game)
    assert "14 oak_log" in game.command(ada, "!task")["text"]
    assert game.command(ada, '!equip("bread")')["status"] == "done"
    eventually(lambda: game.goal(goal)["plan"]["revision"] > 1 and running_step(game, goal, "collect"))
    queued = game.add_goal(text="4 sticks")
    game.command(ada, "!stop")
    assert (game.goal(goal)["status"], game.goal(queued)["status"]) == ("interrupted", "interrupted")


def test_task_brings_the_items_to_the_bot_that_was_asked(game):
    ada, bob = game.spawn("Ada", "Bob")
    game.give(bob, coal=1, stick=1)
    assert game.command(ada, '!task("4 torches")')["status"] == "done"
    assert game.count(ada, "torch") == 4


def test_a_goal_fails_when_its_bots_are_stopped(game):
    (ada,) = game.spawn("Ada")
    goal = start_long_goal(game)
    with ThreadPoolExecutor() as pool:
        order = pool.submit(game.api.post, f"/v1/agents/{ada}/commands", json={"text": "!goToCoordinates(0, -60, 0)"})
        eventually(lambda: game.agent(ada)["action"] == "!goToCoordinates")
        game.stop_all()
        assert order.result().json()["status"] in ("interrupted", "failed")
    assert game.ending(goal)["status"] == "failed"


def test_a_bot_with_an_endless_order_is_left_out_until_it_gets_a_task_itself(game):
    ada, bob = game.spawn("Ada", "Bob")
    game.give(ada, oak_planks=4)
    game.give(bob, birch_log=1)
    with ThreadPoolExecutor() as pool:
        staying = pool.submit(game.command, ada, "!stay(-1)")
        eventually(lambda: game.agent(ada)["action"] == "!stay")
        assert game.ending(game.add_goal(text="4 sticks"))["holder"] == bob
        assert not staying.done()
        assert game.command(ada, '!task("crafting_table")')["status"] == "done"
        assert staying.result()["status"] == "interrupted"
    assert (game.count(bob, "stick"), game.count(ada, "crafting_table")) == (4, 1)
