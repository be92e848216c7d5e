"""Goals that take a trip to the Nether."""

from tests.cli.user import eventually
from tests.support.stories import Stories, build

story = Stories()
played, test_story = story.as_tests()
BELOW = "execute in the_nether run"


def is_home(game, bot):
    return "overworld" in game.rcon(f"data get entity {bot} Dimension")


@story
def a_party_builds_a_portal_fetches_quartz_and_finishes_the_goal_at_home(game):
    ada, bob = game.spawn("Ada", "Bob")
    game.give(ada, obsidian=10, cobblestone=4, flint_and_steel=1)
    for bot in (ada, bob):
        game.give(bot, iron_pickaxe=1, bread=4)
    x = game.x // 8
    for command in (
        f"forceload add {x - 8} -8 {x + 8} 8",
        f"fill {x - 8} 99 -8 {x + 8} 106 8 netherrack hollow",
        f"fill {x - 1} 99 0 {x + 2} 103 0 obsidian",
        f"fill {x} 100 0 {x + 1} 102 0 air",
        f"setblock {x} 100 0 fire",
        f"fill {x - 4} 100 5 {x + 4} 100 5 nether_quartz_ore",
        f"forceload remove {x - 8} -8 {x + 8} 8",
    ):
        game.rcon(f"{BELOW} {command}")
    goal = game.add_goal(text="1 quartz_block", agents=[ada, bob])
    eventually(lambda: not (is_home(game, ada) or is_home(game, bob)))
    queued = game.add_goal(text="1 bread", agents=[ada, bob])

    ended = game.ending(goal)
    assert ended["status"] == "done", ended["reason"]
    assert game.count(ended["holder"], "quartz_block") == 1
    assert is_home(game, ada) and is_home(game, bob)
    assert (queued["dimension"], game.ending(queued)["status"]) == ("overworld", "done")


@story
def nobody_sets_out_if_the_far_end_could_be_made_in_a_protected_area(game):
    (ada,) = game.spawn("Ada")
    build(game, ada, ((3, -1, 4), (6, 3, 4), "obsidian"), ((4, 0, 4), (5, 2, 4), "air"))
    game.rcon(f"setblock {game.at(4, 0, 4)} fire")
    x, name = game.x // 8, f"hub{game.site}"
    box = {"low": {"x": x - 2, "y": 0, "z": -2}, "high": {"x": x + 2, "y": 127, "z": 2}}
    game.api.put(f"/v1/areas/{name}", json=box | {"kind": "protected", "dimension": "the_nether"}).raise_for_status()
    try:
        ended = game.ending(game.add_goal(text="1 quartz", agents=[ada]))
    finally:
        game.api.delete(f"/v1/areas/{name}")
    assert (ended["status"], ended["plan"]["steps"]) == ("refused", []), ended
    assert "could make a portal in the protected area" in ended["reason"]
