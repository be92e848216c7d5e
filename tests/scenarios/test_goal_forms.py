"""The ways to give the hive a goal: the command line, the API and chat."""

from tests.cli.user import User, eventually
from tests.support.player import Player
from tests.support.stack import TOKEN
from tests.support.stories import Stories, build, done

story = Stories()
played, test_story = story.as_tests()


def minehive(game, *arguments):
    swarm = {"MINEHIVE_URL": str(game.api.base_url), "MINEHIVE_TOKEN": TOKEN}
    return User(game.stack.folder).run(*arguments, **swarm)


def listed(game, bot):
    return [goal for goal in game.api.get("/v1/goals").json() if bot in goal["agents"]]


def in_chest(game, x, y, z):
    return game.rcon(f"data get block {game.at(x, y, z)} Items")


@story
def a_standing_goal_outlasts_stop_lets_other_goals_run_and_is_cancelled_from_chat(game):
    (ada,) = game.spawn("Ada")
    game.give(ada, oak_planks=6)
    build(game, ada, ((2, 0, -3), (2, 0, -3), "chest"))
    given = minehive(game, "goal", "--keep", "4 sticks", "--chest", *game.at(2, 0, -3).split(), "--agents", ada.lower())
    assert (given.returncode, "--cancel" in given.stdout) == (0, True), given.stderr
    eventually(lambda: "stick" in in_chest(game, 2, 0, -3))
    done(game, ada, "!stop")
    assert game.ending(game.add_goal(text="crafting table", agents=[ada]))["status"] == "done"
    standing, ended = listed(game, ada)
    assert (standing["keep"], standing["status"] in ("queued", "running"), ended["status"]) == (True, True, "done")
    assert standing["id"] in done(game, ada, "!hive")["data"]["goals"]
    assert done(game, ada, f'!cancelGoal("{standing["id"][:6]}")')["data"]["status"] == "interrupted"


@story
def a_dry_run_shows_the_plan_that_shares_then_follow(game):
    ada, bob = game.spawn("Ada", "Bob")
    game.give(ada, oak_log=1)
    shown = minehive(game, "goal", "--plan", "4 stick", "--to", bob, "--agents", f"{ada},{bob}")
    assert all(words in shown.stdout for words in ("craft 4 oak_planks", "lower bound", f"to {bob}")), shown
    hopeless = game.api.post("/v1/plans", json={"text": "elytra", "agents": [ada]}).json()
    assert (hopeless["possible"], hopeless["missing"]) == (False, {"elytra": 1})
    assert (listed(game, ada), game.count(ada, "oak_log")) == ([], 1)

    goal = game.ending(game.add_goal(shares={ada.lower(): {"oak planks": 2}, bob: {"stick": 4}}, agents=[ada, bob]))
    assert (goal["status"], goal["items"]) == ("done", {"oak_planks": 2, "stick": 4}), goal
    assert (game.count(ada, "oak_planks"), game.count(bob, "stick")) == (2, 4)


@story
def a_crafting_plan_names_the_chain_and_what_is_missing_with_nothing_in_sight(game):
    (ada,) = game.spawn("Ada")
    (bob,) = game.spawn("Bob", profile={"blocked_actions": ["!getCraftingPlan"]})
    game.give(ada, stick=1, iron_ingot=3, torch=4)
    plan = done(game, ada, '!getCraftingPlan("iron pickaxe")')
    assert [item.endswith("_log") for item in plan["data"]["missing"]] == [True], plan
    assert plan["data"]["steps"][-1] == "craft 1 iron_pickaxe from 3 iron_ingot, 2 stick"
    assert done(game, ada, '!getCraftingPlan("torch", 4)')["data"]["missing"] == {"coal": 1}
    assert game.command(bob, '!getCraftingPlan("torch", 4)')["status"] == "refused"


@story
def a_family_is_met_by_mixed_members_and_what_can_never_be_had_does_not_queue(game):
    (ada,) = game.spawn("Ada")
    game.give(ada, oak_planks=3, birch_log=1, cherry_log=1)
    goal = game.ending(game.add_goal(text="10 planks", agents=[ada]))
    assert (goal["status"], goal["achieved"]) == ("done", {"any_planks": 10}), goal
    assert sum(game.count(ada, f"{wood}_planks") for wood in ("oak", "birch", "cherry")) == 11

    busy = game.add_goal(text="1 cactus", agents=[ada])
    refused = game.add_goal(text="2 stick, 2 red_shulker_box", agents=[ada])
    assert game.api.delete(f"/v1/goals/{busy['id']}").json()["status"] == "interrupted"
    assert refused["status"] == "refused" and "Put 4 shulker_shell into a chest" in refused["reason"], refused


def test_a_player_is_given_items_and_here_is_where_that_player_stands(game):
    """No story, since !task takes on every free bot."""
    (ada,) = game.spawn("Ada")
    game.give(ada, coal=1, stick=1)
    sam = Player(game.stack, f"Sam{game.site}")
    try:
        game.rcon(f"tp {sam.name} {game.at(0, 0, 9)}")
        eventually(lambda: sam.name in done(game, ada, "!entities")["text"])
        sam.say(f'/msg {ada} !hive("on")')
        sam.hears(ada, "only operators")
        game.api.put(f"/v1/roles/{sam.name}", json={"role": "operator"}).raise_for_status()
        sam.say(f'/msg {ada} !task("give me 4 torches")')
        eventually(lambda: game.count(sam.name, "torch") == 4)
        sam.hears(ada, "received 4 torch")
        plan = game.api.post("/v1/plans", json={"text": f"1 dirt for {sam.name.lower()}", "agents": [ada]}).json()
        assert plan["player"] == sam.name
        sam.say(f'/msg {ada} !task("a 3 by 3 dirt floor, here")')
        hut = eventually(lambda: next((goal for goal in listed(game, ada) if goal["site"]), None))
        assert (hut["site"], hut["items"]) == ({"x": game.x - 1, "y": -60, "z": 11}, {"dirt": 9})
        sam.hears(ada, f"We will build at {game.x - 1}, -60, 11")
        game.api.delete(f"/v1/goals/{hut['id']}")
    finally:
        game.api.delete(f"/v1/roles/{sam.name}")
        sam.leave()
