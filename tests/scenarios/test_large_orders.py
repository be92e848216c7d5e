"""Orders that exceed an inventory or a chest."""

from tests.cli.user import eventually
from tests.scenarios.test_hive import cell, in_chest, steps
from tests.support.game import GROUND
from tests.support.stories import Stories, build

story = Stories()
played, test_story = story.as_tests()


def places_of(game, goal):
    return [
        (int(at["x"] - game.x), int(at["y"] - GROUND), int(at["z"])) for at in (c["position"] for c in goal["chests"])
    ]


@story
def the_bots_put_up_chests_outside_a_protected_area_and_later_goals_leave_them_alone(game):
    ada, bob = game.spawn("Ada", "Bob")
    area = {"kind": "protected", "low": cell(game, (-8, -4, -8)), "high": cell(game, (12, 9, 8))}
    game.api.put(f"/v1/areas/lawn{game.site}", json=area).raise_for_status()
    try:
        game.give(ada, ender_pearl=320, chest=2)
        game.give(bob, ender_pearl=288)
        goal = game.ending(game.add_goal(text="600 ender pearls", agents=[ada, bob]))
    finally:
        game.api.delete(f"/v1/areas/lawn{game.site}")
    places = places_of(game, goal)
    assert (goal["status"], len(places), goal["left"]) == ("done", 2, []), goal
    assert sum(in_chest(game, place, "ender_pearl") for place in places) == 600
    assert all(game.at(*place).replace(" ", ", ") in goal["reason"] for place in places)
    assert not any(-8 <= x <= 12 and abs(z) <= 8 for x, _, z in places)
    later = game.api.post("/v1/plans", json={"text": "20 ender_pearl", "agents": [ada, bob]}).json()
    assert not later["possible"] and "!shareChest" in later["reason"], later


@story
def what_a_named_chest_cannot_hold_goes_into_one_that_the_bot_makes(game):
    (ada,) = game.spawn("Ada")
    build(game, ada, ((2, 0, -3), (2, 0, -3), "chest"))
    game.give(ada, snowball=29 * 16, oak_planks=12)
    goal = game.ending(game.add_goal(text=f"464 snowballs into the chest at {game.at(2, 0, -3)}", agents=[ada]))
    assert goal["status"] == "done", goal
    assert [in_chest(game, place, "snowball") for place in places_of(game, goal)] == [432, 32]


@story
def each_bot_has_a_load_of_its_own_and_goes_on_when_another_drops_out(game):
    ada, bob = game.spawn("Ada", "Bob")
    build(
        game, ada, ((2, 0, -3), (2, 0, -3), "chest"), ((-8, 0, 4), (-3, 0, 8), "sand"), ((6, 0, 4), (11, 0, 8), "clay")
    )
    order = {"items": {"sand": 14, "clay_ball": 48}, "chest": cell(game, (2, 0, -3)), "in_chests": True}
    goal = game.add_goal(**order, agents=[ada, bob])
    eventually(lambda: {step["bot"] for step in steps(game, goal, "collect", "running")} == {ada, bob})
    game.api.delete(f"/v1/agents/{bob}")
    goal = game.ending(goal)
    assert goal["status"] == "done", goal
    assert [in_chest(game, (2, 0, -3), item) for item in order["items"]] == [14, 48]
    assert {step["bot"] for step in goal["plan"]["steps"] if step["status"] == "interrupted"} <= {bob}
