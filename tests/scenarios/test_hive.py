"""The hive's executor meets surprises. Each story names its bots, since the others' would be recruited."""

import re

from tests.cli.user import eventually
from tests.support.stories import Stories, build

story = Stories()


def steps(game, goal, kind, status):
    return [step for step in game.goal(goal)["plan"]["steps"] if (step["kind"], step["status"]) == (kind, status)]


def in_chest(game, place, item):
    slots = re.findall(r"\{[^{}]*\}", game.rcon(f"data get block {game.at(*place)} Items"))
    return sum(int(re.search(r"count: (\d+)", slot)[1]) for slot in slots if f'"minecraft:{item}"' in slot)


def cell(game, place):
    return dict(zip("xyz", map(int, game.at(*place).split()), strict=True))


@story
def the_others_finish_when_a_bot_leaves_with_its_share(game):
    ada, bob = game.spawn("Ada", "Bob")
    for x in (-6, 10):
        for z in (-4, 4):
            game.plant_tree(x, z)
    build(game, ada)
    goal = game.add_goal(items={"oak_log": 6}, agents=[ada, bob], holder=ada)
    eventually(lambda: game.count(bob, "oak_log"))
    game.api.delete(f"/v1/agents/{bob}")
    goal = game.ending(goal)
    assert (goal["status"], goal["achieved"], goal["missing"]) == ("done", {"oak_log": 6}, {}), goal
    assert game.count(ada, "oak_log") >= 6


@story
def ore_in_a_furnace_is_not_forgotten_when_a_player_takes_the_sticks(game):
    (ada,) = game.spawn("Ada")
    build(game, ada, ((2, 0, 2), (2, 0, 2), "furnace"), ((-2, 0, 2), (-2, 0, 2), "crafting_table"))
    game.give(ada, raw_iron=1, coal=1, stick=2, oak_planks=2)
    goal = game.add_goal(items={"iron_shovel": 1}, agents=[ada])
    eventually(lambda: steps(game, goal, "load", "done"))
    game.rcon(f"clear {ada} minecraft:stick")
    game.command(ada, '!equip("oak_planks")')  # an order upsets the plan while the furnace burns
    goal = game.ending(goal)
    assert (goal["status"], game.count(ada, "iron_shovel")) == ("done", 1), goal
    assert goal["plan"]["revision"] > 1


@story
def a_goal_that_runs_out_of_time_tells_what_it_has_and_lacks(game):
    (ada,) = game.spawn("Ada")
    for x in (-6, 6):
        game.plant_tree(x, 0)
    build(game, ada)
    game.give(ada, torch=2)
    goal = game.add_goal(items={"torch": 2, "oak_log": 8}, agents=[ada], timeout_seconds=10)
    goal = game.ending(goal)
    assert (goal["status"], goal["achieved"]["torch"], list(goal["missing"])) == ("timed_out", 2, ["oak_log"]), goal


@story
def a_standing_goal_refills_its_chest_replants_and_lets_other_goals_run(game):
    (ada,) = game.spawn("Ada")
    chest = (0, 0, 3)
    field = ((3, -1, 0), (8, -1, 0), "farmland[moisture=7]"), ((3, 0, 0), (8, 0, 0), "wheat[age=7]")
    build(game, ada, (chest, chest, "chest"), ((-2, 0, 0), (-2, 0, 0), "crafting_table"), *field)
    game.give(ada, wheat_seeds=6, oak_planks=2)
    goal = game.add_goal(items={"bread": 1}, agents=[ada], chest=cell(game, chest), keep=True)
    try:
        eventually(lambda: game.goal(goal)["reason"] == "The chest holds 1 bread.")
        assert in_chest(game, chest, "bread") == 1
        game.rcon(f"item replace block {game.at(*chest)} container.0 with minecraft:air")
        assert game.ending(game.add_goal(items={"stick": 4}, agents=[ada]))["status"] == "done"
        eventually(lambda: in_chest(game, chest, "bread") == 1)
        assert all(game.has_block(x, 0, 0, "wheat") for x in range(3, 9))
    finally:
        ended = game.api.delete(f"/v1/goals/{goal['id']}").json()
    assert (ended["status"], ended["model_calls"]) == ("interrupted", 0)


played, test_story = story.as_tests()


def test_a_bot_that_joins_takes_work_over(game):
    (ada,) = game.spawn("Ada")
    for x in (-6, 0, 6):
        for z in (-12, -6, 6, 12):
            game.plant_tree(x, z)
    build(game, ada)
    goal = game.add_goal(items={"oak_log": 40})
    (bob,) = game.spawn("Bob")
    eventually(lambda: game.count(bob, "oak_log"))
    assert game.goal(goal)["agents"] == [ada, bob]
