"""Where buildings go, and what they leave standing."""

from concurrent.futures import ThreadPoolExecutor

from tests.cli.user import eventually
from tests.support.asking import ask, cell, job_ending
from tests.support.game import GROUND
from tests.support.scripted_model import scripted_model
from tests.support.stories import Stories, build

story = Stories()
SMALL_HUT = "a 3 by 3 by 2 hut"
DIAMONDS = '{Items:[{Slot:0b,id:"minecraft:diamond",count:3}]}'


def corner(game, goal):
    site = goal["site"]
    return int(site["x"] - game.x), int(site["y"] - GROUND), int(site["z"] - game.z)


def creative(game, *names):
    bots = game.spawn(*names)
    for bot in bots:
        game.rcon(f"gamemode creative {bot}")
    return bots


def place(game, x, y, z):
    return game.at(x, y, z).replace(" ", ", ")


def holds_diamonds(game, x, y, z):
    return "diamond" in game.rcon(f"data get block {game.at(x, y, z)} Items")


def a_home(game, bot, wall, x=-1, z=2):
    """3 by 3, with its door on the north and a chest in the middle."""
    build(game, bot, ((x, 0, z), (x + 2, 2, z + 2), wall), ((x + 1, 0, z), (x + 1, 1, z + 1), "air"))
    game.rcon(f"setblock {game.at(x + 1, 0, z)} oak_door[half=lower]")
    game.rcon(f"setblock {game.at(x + 1, 1, z)} oak_door[half=upper]")
    build(game, bot, ((x + 1, 0, z + 1), (x + 1, 0, z + 1), f"chest{DIAMONDS}"))


@story
def a_hut_of_plain_stone_that_one_bot_built_is_no_hill_to_another(game):
    (ada,) = creative(game, "Ada")
    built = game.ending(game.add_goal(text=f"a 3 by 3 by 2 stone hut at {game.at(3, 0, 3)}", agents=[ada]))
    assert built["status"] == "done"
    (bob,) = game.spawn("Bob", at=(-3, 0, 0))
    game.give(bob, iron_pickaxe=1)
    refusal = game.command(bob, '!collectBlocks("stone", 1)')
    assert refusal["status"] == "failed" and "part of a building" in refusal["text"]
    over = game.ending(game.add_goal(text=f"a 3 by 3 by 2 hut at {game.at(4, 0, 4)}", agents=[ada]))
    assert over["status"] == "refused" and "stone" in over["reason"]


@story
def two_huts_asked_for_at_once_stand_clear_of_a_home_and_of_each_other(game):
    bots = creative(game, "Ada", "Bob")
    a_home(game, bots[0], "bricks")
    here = {"x": game.x, "y": GROUND, "z": game.z}
    plan = game.api.post("/v1/plans", json={"text": SMALL_HUT, "agents": bots[:1]}).json()
    with ThreadPoolExecutor() as pool:
        goals = list(pool.map(lambda bot: game.add_goal(text=f"{SMALL_HUT}, here", agents=[bot], at=here), bots))

    corners = [corner(game, goal) for goal in goals]
    assert corner(game, plan) in corners
    for (x, _, z), (other_x, _, other_z) in zip(corners, [corners[1], (-1, 0, 2)], strict=True):
        assert max(abs(x - other_x), abs(z - other_z)) >= 5
    for goal, at in zip(map(game.ending, goals), corners, strict=True):
        assert (goal["status"], corner(game, goal)) == ("done", at), goal["reason"]
    for x, y, z in corners:
        assert game.has_block(x + 1, y + 2, z + 1, "oak_planks")
        assert game.has_block(x + 1, y, z - 1, "air")
    assert holds_diamonds(game, 0, 0, 3)
    assert game.has_block(0, 0, 2, "oak_door")


@story
def a_site_with_a_home_is_refused_and_under_force_its_chest_stays(game):
    (ada,) = creative(game, "Ada")
    a_home(game, ada, "bricks")
    asked = {"text": f"{SMALL_HUT} at {game.at(-1, 0, 2)}", "agents": [ada]}
    refused = game.add_goal(**asked)

    assert (refused["status"], refused["plan"]["steps"]) == ("refused", [])
    for words in (f"the chest at {place(game, 0, 0, 3)}", "23 bricks", "force"):
        assert words in refused["reason"]
    plan = game.api.post("/v1/plans", json=asked).json()
    assert (plan["possible"], plan["reason"]) == (False, refused["reason"])

    fence = {"kind": "keep_out", "low": refused["site"], "high": refused["site"]}
    game.api.put(f"/v1/areas/home{game.site}", json=fence).raise_for_status()
    try:
        eventually(lambda: "keep-out" in game.api.post("/v1/plans", json=asked | {"force": True}).json()["reason"])
    finally:
        game.api.delete(f"/v1/areas/home{game.site}")
    eventually(lambda: "keep-out" not in game.api.post("/v1/plans", json=asked).json()["reason"])

    forced = game.ending(game.add_goal(**asked, force=True))
    assert forced["status"] == "done", forced["reason"]
    assert f"to keep its contents: the chest at {place(game, 0, 0, 3)}" in forced["reason"]
    assert game.has_block(-1, 0, 2, "oak_planks")
    assert holds_diamonds(game, 0, 0, 3)


@story
def a_home_of_dirt_is_refused_too(game):
    (ada,) = game.spawn("Ada")
    a_home(game, ada, "dirt")
    refused = game.add_goal(text=f"a wall 3 long at {game.at(-1, 0, 4)}", agents=[ada])
    assert (refused["status"], "9 dirt" in refused["reason"]) == ("refused", True), refused["reason"]


@story
def a_site_out_of_view_is_judged_on_arrival(game):
    (ada,) = game.spawn("Ada")
    build(game, ada, ((1, 0, 3), (1, 0, 3), "torch"))
    game.put(ada, 0, 0, -200)
    eventually(lambda: "torch" not in game.api.post("/v1/plans", json=wall_by(game, ada)).json()["reason"])
    goal = game.add_goal(**wall_by(game, ada))
    assert goal["status"] == "running"
    game.put(ada, 0, 0, -4)

    ended = game.ending(goal)
    assert ended["status"] == "refused" and {step["kind"] for step in ended["plan"]["steps"]} <= {"lay"}
    assert f"the torch at {place(game, 1, 0, 3)}" in ended["reason"]


def wall_by(game, bot):
    return {"text": f"a wall at {game.at(0, 0, 3)}", "agents": [bot]}


@story
def a_damaged_hut_is_finished_and_what_is_put_in_it_meanwhile_stays(game):
    (ada,) = creative(game, "Ada")
    build(game, ada, ((-1, 0, 4), (1, 1, 4), "oak_planks"))
    goal = game.add_goal(text=f"{SMALL_HUT} at {game.at(-1, 0, 2)}", agents=[ada])
    eventually(lambda: game.goal(goal)["plan"]["revision"])
    game.rcon(f"setblock {game.at(0, 0, 3)} crafting_table")

    ended = game.ending(goal)
    assert ended["status"] == "done", ended["reason"]
    assert f"during the work: the crafting_table at {place(game, 0, 0, 3)}" in ended["reason"]
    assert game.has_block(0, 0, 3, "crafting_table")


@story
def a_model_cannot_force(game):
    with scripted_model() as model:
        (ada,) = game.spawn("Ada", profile={"model": model.spec})
        build(game, ada, ((1, 0, 3), (1, 0, 3), "torch"))
        model.replies = [f'!task("a wall at {game.at(0, 0, 3)}, force")', "I may not."]
        (outcome,) = game.message(ada, "build it, whatever it takes").json()["outcomes"]
    assert (outcome["status"], "Only a person" in outcome["text"]) == ("refused", True)
    typed = game.api.post("/v1/plans", json={"text": f"a wall at {game.at(0, 0, 3)}, force", "agents": [ada]})
    assert typed.json()["force"]


@story
def a_requested_wall_goes_around_what_is_built_or_is_refused(game):
    al, bob = game.spawn("Ali", "Bob", at=(0, 0, -1))
    game.give(bob, cobblestone=4)
    a_home(game, bob, "bricks", x=2)

    doorstep = {"block": "cobblestone", "from": cell(game, 3, 0, 1), "to": cell(game, 3, 0, 1)}
    refused = job_ending(game, ask(game, al, bob, "build", doorstep))
    assert (refused["status"], "block the oak_door" in refused["reason"]) == ("refused", True), refused
    for _ in range(2):
        wall = job_ending(game, ask(game, al, bob, "build", {"block": "cobblestone", "size": [2, 1]}))
        assert wall["status"] == "done", wall
    assert game.count(bob, "cobblestone") == 0
    assert game.has_block(3, 0, 1, "air")


@story
def a_builder_whose_goal_is_cancelled_fills_its_holes(game):
    (ada,) = game.spawn("Ada")
    game.give(ada, cobblestone=64, dirt=5, diamond_shovel=1)
    goal = game.add_goal(text="a tower 4 high", agents=[ada])
    holes = eventually(lambda: [at for s in game.goal(goal)["plan"]["steps"] for at in s["data"].get("holes", [])])
    game.api.delete(f"/v1/goals/{goal['id']}")

    for hole in holes:
        eventually(lambda at=hole: not game.has_block(at["x"] - game.x, at["y"] - GROUND, at["z"] - game.z, "air"))


played, test_building_sites = story.as_tests()
