from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.cli.user import eventually


def test_blocked_actions_hold_for_rest_chat_the_model_and_the_hive(game, model, owner):
    (ada,) = game.spawn("Ada", profile={"model": model.spec, "blocked_actions": ["!stop, !craftRecipe"]})
    game.give(ada, oak_log=1)
    craft = '!CraftRecipe("oak_planks")'
    assert "is blocked" in game.command(ada, craft)["text"]
    owner.say(craft)
    owner.hears(ada, "is blocked")
    model.replies = [craft, "I may not."]
    assert game.message(ada, "planks please").json()["outcomes"][0]["status"] == "refused"
    assert "!craftRecipe" not in model.requests[0]["messages"][0]["content"] + game.command(ada, "!help all")["text"]
    goal = game.ending(game.add_goal(text="4 oak_planks"))
    assert goal["status"] == "refused" and "!craftRecipe is blocked" in goal["reason"]
    assert game.count(ada, "oak_planks") == 0
    assert game.command(ada, "!stop")["status"] == "done"


def test_a_task_blocks_commands_too(game):
    (ada,) = game.spawn("Ada")
    game.give(ada, bread=1)
    for blocked, status in ((["!equip"], "refused"), ([], "done")):
        game.api.put(f"/v1/agents/{ada}/task", json={"blocked_actions": blocked}).raise_for_status()
        assert game.command(ada, '!equip("bread")')["status"] == status


def test_a_bots_own_goal_outlasts_stop_and_ends_with_end_goal(game):
    ada, bob = game.spawn("Ada", "Bob")
    game.give(bob, oak_log=20)
    for x in (-6, 6):
        game.plant_tree(x, 6)
    assert "No goal" in game.command(ada, "!goal")["text"]
    goal = game.command(ada, '!goal("8 oak logs")')["data"]
    eventually(lambda: "collect" in (game.agent(ada)["action"] or ""))
    game.command(ada, "!stop")
    eventually(lambda: game.count(ada, "oak_log"))
    assert game.command(ada, "!goal")["data"]["status"] == "running"
    swarms = game.ending(game.add_goal(text="4 oak_planks"))
    assert (swarms["status"], swarms["agents"]) == ("done", [bob])
    game.command(ada, "!endGoal")
    assert (game.goal(goal)["status"], game.count(bob, "oak_log")) == ("interrupted", 19)


def test_stfu_silences_a_bot_until_it_is_spoken_to(game, owner):
    (ada,) = game.spawn("Ada")
    owner.say(f"!goToCoordinates({game.x + 25}, -60, 0)")
    eventually(lambda: game.position(ada)[0] > 2)
    assert game.command(ada, "!stfu")["status"] == "done"
    eventually(lambda: game.position(ada)[0] > 23 and game.agent(ada)["action"] != "!goToCoordinates")
    owner.say("!inventory")
    owner.hears(ada, "Inventory")
    assert len(owner.heard(ada)) == 1


def test_restart_logs_in_again(game):
    (ada,) = game.spawn("Ada")
    with ThreadPoolExecutor() as pool:
        walk = pool.submit(game.command, ada, "!goToCoordinates(0, -60, 0)")
        eventually(lambda: game.agent(ada)["action"] == "!goToCoordinates")
        assert game.command(ada, "!restart")["status"] == "done"
        assert walk.result()["data"]["code"] == "disconnected"
    assert ada in game.players()


@pytest.mark.parametrize(
    ("kick", "advice"),
    [("You are banned from this server.", "Pardon"), ("You are not white-listed on this server!", "whitelist")],
)
def test_a_bot_stays_out_after_a_ban_or_a_whitelist_kick(game, kick, advice):
    ada, bob = game.spawn("Ada", "Bob")
    game.rcon(f"kick {ada} {kick}")
    game.rcon(f"kick {bob} Just a kick")
    eventually(lambda: "Just a kick" in game.agent(bob)["reason"])
    eventually(lambda: game.agent(bob)["state"] == "online")
    assert (game.agent(ada)["state"], ada in game.players()) == ("failed", False)
    assert advice in game.agent(ada)["reason"]
