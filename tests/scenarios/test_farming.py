"""Goals that wait for what grows. The tests ripen it, since that takes half an hour."""

from tests.cli.user import eventually
from tests.scenarios.test_hive import cell, in_chest, steps
from tests.support.stories import Stories, build

story = Stories()


@story
def bread_is_grown_on_a_new_field_by_the_water(game):
    (ada,) = game.spawn("Ada")
    build(game, ada, ((-8, -1, 5), (8, -1, 5), "water"))
    game.give(ada, wheat_seeds=3, wooden_hoe=1, crafting_table=1)
    goal = game.add_goal(text="1 bread", agents=[ada])
    eventually(lambda: steps(game, goal, "reap", "running"))
    game.fill((-16, 0, -16), (16, 0, 16), "wheat[age=7] replace wheat")
    goal = game.ending(goal)
    assert (goal["status"], game.count(ada, "bread")) == ("done", 1), goal
    assert [(lot["place"], lot["items"]) for lot in goal["left"]] == [("field", {"wheat_seeds": 3})]
    game.fill((-16, 0, -16), (16, 0, 16), "air replace wheat")  # it was planted again


@story
def a_standing_goal_leaves_a_pair_and_breeds_it(game):
    (ada,) = game.spawn("Ada")
    chest = (0, 0, 3)
    build(game, ada, (chest, chest, "chest"))
    for x in (4, 5, 6):
        game.rcon(f"summon cow {game.at(x, 0, 0)}")
    game.give(ada, wheat=2, iron_sword=1)
    goal = game.add_goal(items={"beef": 16}, agents=[ada], chest=cell(game, chest), keep=True)
    cows = f"execute if entity @e[type=cow,x={game.x},y=-60,z=0,distance=..64]"
    try:
        eventually(lambda: "cow herd" in game.goal(goal)["reason"])
        assert in_chest(game, chest, "beef") >= 1, str(game.goal(goal))
        assert game.count(ada, "wheat") == 0 and "count: 3" in game.rcon(cows)
    finally:
        game.api.delete(f"/v1/goals/{goal['id']}")


played, test_story = story.as_tests()
