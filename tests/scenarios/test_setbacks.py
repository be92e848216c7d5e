"""Goals that meet bad luck. Each story names its bots, since the others' would be recruited."""

from tests.cli.user import eventually
from tests.scenarios.test_hive import cell, in_chest, steps
from tests.support.stories import Stories, build, done

story = Stories()
CHEST = (12, 0, 0)
NO_LITTER = {"modes": {"item_collecting": False}}


def block(place, name):
    return place, place, name


def smash(game, place):
    assert "Changed" in game.rcon(f"setblock {game.at(*place)} minecraft:air destroy")


def reach(game, **goal):
    goal = game.ending(game.add_goal(timeout_seconds=120, **goal))
    assert goal["status"] == "done", goal["reason"]
    return goal


def bring_diamond(game, ada, bob):
    return {"items": {"diamond": 1}, "agents": [ada, bob], "chest": cell(game, CHEST)}


@story
def what_spills_from_a_broken_furnace_is_picked_up(game):
    (ada,) = game.spawn("Ada", profile=NO_LITTER)
    build(game, ada, block((3, 0, 0), "furnace"), block((-12, 0, 0), "furnace"))
    game.give(ada, raw_iron=1, coal=2)
    goal = game.add_goal(items={"iron_ingot": 1}, agents=[ada], timeout_seconds=120)
    eventually(lambda: steps(game, goal, "load", "done"))
    smash(game, (3, 0, 0))
    goal = game.ending(goal)
    assert (goal["status"], game.count(ada, "iron_ingot")) == ("done", 1), goal["reason"]


@story
def what_spills_from_the_swarms_chest_is_picked_up_but_not_from_a_players(game):
    (ada,) = game.spawn("Ada", profile=NO_LITTER)
    game.give(ada, chest=1, diamond=3)
    at = done(game, ada, '!placeHere("chest")')["data"]["position"]
    done(game, ada, '!putInChest("diamond", 3)')
    game.put(ada, 0, 0, 12)
    build(game, ada, block((8, 0, 12), "chest"))
    game.rcon(f"item replace block {game.at(8, 0, 12)} container.0 with minecraft:diamond 5")
    smash(game, (8, 0, 12))
    game.rcon(f"setblock {at['x']:.0f} {at['y']:.0f} {at['z']:.0f} minecraft:air destroy")
    build(game, ada)
    reach(game, items={"diamond": 3}, agents=[ada])
    assert game.count(ada, "diamond") == 3


@story
def a_goal_counts_on_what_a_dead_bot_has_dropped(game):
    (ada,) = game.spawn("Ada")
    build(game, ada, block((40, 0, 0), "chest"))
    game.rcon(f"spawnpoint {ada} {game.at(-6, 0, 0)}")
    game.give(ada, diamond=1)
    goal = game.add_goal(items={"diamond": 1}, agents=[ada], chest=cell(game, (40, 0, 0)), timeout_seconds=120)
    eventually(lambda: game.position(ada)[0] > 3)
    game.rcon(f"kill {ada}")
    goal = game.ending(goal)
    assert (goal["status"], in_chest(game, (40, 0, 0), "diamond")) == ("done", 1), goal["reason"]


@story
def a_bot_whose_last_pickaxe_wears_out_makes_another_and_goes_on(game):
    (ada,) = game.spawn("Ada")
    game.give(ada, oak_log=2, cobbled_deepslate=3)
    game.rcon(f"give {ada} wooden_pickaxe[damage=52]")
    build(game, ada, ((3, 0, -1), (5, 0, 1), "stone"))
    assert game.command(ada, '!collectBlocks("stone", 9)')["status"] == "done"
    assert (game.count(ada, "stone_pickaxe"), game.count(ada, "crafting_table")) == (1, 1)


@story
def clay_is_planned_from_under_a_pond(game):
    (ada,) = game.spawn("Ada")
    build(game, ada, ((4, -3, -1), (6, -3, 1), "clay"), ((4, -2, -1), (6, -1, 1), "water"))
    game.give(ada, iron_shovel=1)
    reach(game, items={"clay_ball": 4}, agents=[ada])
    assert game.count(ada, "clay_ball") >= 4


@story
def work_that_one_bot_may_not_do_goes_to_another(game):
    (ada,) = game.spawn("Ada", profile={"movement": {"never_break": ["oak_log"]}})
    (bob,) = game.spawn("Bob", at=(-14, 0, 0))
    game.plant_tree(8, 0)
    build(game, bob)
    reach(game, items={"oak_log": 1}, agents=[ada, bob])
    assert game.count(bob, "oak_log")


@story
def a_bot_in_a_pit_is_brought_dirt_to_climb_on(game):
    ada, bob = game.spawn("Ada", "Bob")
    build(game, bob, ((-2, -3, -7), (2, -1, -3), "bedrock"), ((-1, -3, -6), (1, -1, -4), "air"), block(CHEST, "chest"))
    game.put(ada, 0, -3, -5)
    game.give(ada, diamond=1)
    game.give(bob, dirt=16)
    reach(game, **bring_diamond(game, ada, bob))
    assert game.position(ada)[1] >= 0


@story
def a_bot_behind_obsidian_is_dug_out(game):
    ada, bob = game.spawn("Ada", "Bob")
    walls = ((-1, -1, -6), (1, 2, -4), "bedrock"), ((0, 0, -5), (0, 1, -5), "air"), block((0, 0, -4), "air")
    build(game, bob, *walls, block((0, 1, -4), "obsidian"), block(CHEST, "chest"))
    game.put(ada, 0, 0, -5)
    game.give(ada, diamond=1)
    game.give(bob, diamond_pickaxe=1)
    reach(game, **bring_diamond(game, ada, bob))
    assert game.has_block(0, 1, -4, "air") and game.position(ada)[0] > 5


@story
def nobody_digs_through_a_building_and_the_goal_says_who_is_stuck(game):
    ada, bob = game.spawn("Ada", "Bob")
    hut = ((-2, -1, -9), (2, 3, -5), "oak_planks"), ((-1, 0, -8), (1, 2, -6), "air")
    build(game, bob, *hut, block(CHEST, "chest"))
    game.put(ada, 0, 0, -7)
    game.give(ada, diamond=1)
    game.give(bob, diamond_pickaxe=1, dirt=16)
    goal = game.ending(game.add_goal(**bring_diamond(game, ada, bob), timeout_seconds=120))
    assert goal["status"] == "failed", goal["reason"]
    assert f"{ada} is stuck at {game.at(0, 0, -7).replace(' ', ', ')}" in goal["reason"]
    assert "without breaking a building" in goal["reason"]
    assert game.count(bob, "oak_planks") == 0


@story
def a_miner_lights_its_tunnel_sparingly(game):
    (ada,) = game.spawn("Ada", at=(0, 0, 12))
    rock = ((-10, -1, -9), (14, 8, 9), "stone"), ((0, 0, 0), (2, 1, 0), "air"), ((3, 0, 0), (6, 1, 0), "coal_ore")
    build(game, ada, *rock)
    game.give(ada, wooden_pickaxe=1)
    done(game, ada, '!setMode("torch_placing", false)')
    game.put(ada, 0, 0, 0)
    game.give(ada, torch=4)
    goal = game.add_goal(items={"coal": 8}, agents=[ada], timeout_seconds=120)
    eventually(lambda: steps(game, goal, "collect", "running"))
    done(game, ada, '!setMode("torch_placing", true)')
    eventually(lambda: game.count(ada, "torch") < 4)
    mined = game.count(ada, "coal")
    assert mined < 7
    eventually(lambda: game.count(ada, "coal") > mined + 1)
    game.api.delete(f"/v1/goals/{goal['id']}")
    torches = [each["position"] for each in game.api.get("/v1/belongings?block=torch").json()]
    assert (game.count(ada, "torch"), sum(abs(at["x"] - game.x) < 9 for at in torches)) == (3, 1)


@story
def a_long_goal_begins_with_food_and_goes_on_without_what_cannot_be_had(game):
    (ada,) = game.spawn("Ada")
    build(game, ada, ((4, 0, -5), (13, 0, 4), "obsidian"), block((-2, 0, 0), "crafting_table"))
    game.give(ada, diamond_pickaxe=1, wheat=24)
    goal = game.add_goal(items={"obsidian": 70}, agents=[ada])
    try:
        eventually(lambda: steps(game, goal, "collect", "running"))
        assert game.count(ada, "bread") >= 3
    finally:
        game.api.delete(f"/v1/goals/{goal['id']}")


played, test_story = story.as_tests()
