"""Buildings, judged by the server's blocks."""

import base64

from tests.support.game import GROUND
from tests.support.schematic_files import sponge_3
from tests.support.stories import Stories, build, done

story = Stories()


def drawn(game, *levels, x=3, y=0, z=3):
    """Each level is a list of rows, and each row a string of names."""
    rows = ([row.split() for row in level] for level in levels)
    return {"levels": [{"coordinates": [game.x + x, GROUND + y + up, z], "placement": r} for up, r in enumerate(rows)]}


def finish(game, bots, status="done", **body):
    goal = game.ending(game.add_goal(agents=list(bots), **body))
    assert goal["status"] == status, (goal["reason"], goal["missing"])
    return goal


def count_blocks(game, start, end, block):
    """Takes them away, so it comes last."""
    reply = game.rcon(f"fill {game.at(*start)} {game.at(*end)} barrier replace {block}")
    return int(reply.split()[2]) if reply.startswith("Successfully") else 0


@story
def a_hut_from_words_replaces_what_was_there_and_has_a_door_that_fits(game):
    bots = game.spawn("Ada", "Bob")
    for bot in bots:
        game.give(bot, oak_planks=20, dirt=9, iron_shovel=1)
    game.give(bots[0], oak_door=1)
    build(game, bots[0], ((3, 0, 5), (4, 0, 5), "clay"))
    goal = finish(game, bots, text=f"a 3 by 4 by 2 hut with a door at {game.at(3, 0, 3)}")

    assert (goal["achieved"], goal["missing"], goal["model_calls"]) == ({"oak_planks": 30, "oak_door": 1}, {}, 0)
    assert {step["bot"] for step in goal["plan"]["steps"] if step["text"].startswith("lay")} == set(bots)
    assert game.has_block(4, 0, 3, "oak_door[facing=south,open=false]")
    assert game.has_block(4, 0, 5, "air")
    assert [game.position(bot)[1] for bot in bots] == [0, 0]
    assert count_blocks(game, (3, 0, 3), (5, 2, 6), "oak_planks") == 30


@story
def in_creative_a_floating_platform_needs_no_materials_and_leaves_no_props(game):
    (ada,) = game.spawn("Ada")
    game.rcon(f"gamemode creative {ada}")
    build(game, ada)
    finish(game, [ada], blueprint=drawn(game, ["stone stone"], ["oak_stairs stone"], y=6))

    assert game.has_block(3, 7, 3, "oak_stairs[facing=east,half=bottom]")
    assert game.position(ada)[1] == 0
    assert count_blocks(game, (-3, 0, -3), (10, 10, 10), "dirt") == 0


@story
def blocks_are_laid_in_the_states_that_the_blueprint_names(game):
    (ada,) = game.spawn("Ada")
    game.rcon(f"gamemode creative {ada}")
    build(game, ada)
    lower = [
        "oak_stairs[facing=east,half=top] stone ladder[facing=east] air oak_log[axis=z]",
        "oak_slab[type=top] stone oak_trapdoor[facing=east,half=top] air barrel[facing=up]",
        "stone_button[face=wall,facing=west] stone oak_wall_sign[facing=east] air lantern[hanging=true]",
        "red_bed[part=head] red_bed[facing=west] air furnace[facing=south] oak_door[facing=west]",
    ]
    upper = ["air air air air air", "air air air air air", "air air air stone stone"]
    refusal = game.api.post("/v1/goals", json={"blueprint": drawn(game, ["cake[bites=3]"])})
    assert (refusal.status_code, "Leave bites out" in refusal.text) == (422, True)
    finish(game, [ada], blueprint=drawn(game, lower, upper))

    named = {(x, z): state for z, row in enumerate(lower, 3) for x, state in enumerate(row.split(), 3)}
    assert [state for (x, z), state in named.items() if not game.has_block(x, 0, z, state)] == []

    game.api.put(f"/v1/agents/{ada}/task", json={"blocked_actions": [], "blueprint": drawn(game, lower[:1])})
    build(game, ada, ((7, 0, 3), (7, 0, 3), "oak_log[axis=y]"))
    assert done(game, ada, "!checkBlueprint")["text"].splitlines()[1:] == [
        f"Replace the oak_log[axis=y] at {game.x + 7}, {GROUND}, 3 with oak_log[axis=z]."
    ]


@story
def a_schematic_is_built_as_drawn_and_what_is_left_out_is_told(game):
    (ada,) = game.spawn("Ada")
    game.rcon(f"gamemode creative {ada}")
    build(game, ada)
    door = "birch_door[facing=south,half={},hinge=right,open=true]"
    lower = [
        f"stone {door.format('lower')} air birch_slab[type=double] lilac[half=lower]",
        "air air air air air",
        "barrel[facing=up] hopper[facing=west] anvil[facing=east] repeater[delay=3,facing=north] water",
    ]
    upper = [
        f"stone {door.format('upper')} air birch_trapdoor[facing=east,half=bottom,open=true] lilac[half=upper]",
        "air air air air air",
        "lantern[hanging=false] air air air air",
    ]
    content = sponge_3([[row.replace("birch", "oak").split() for row in level] for level in (lower, upper)])
    corner = {"x": game.x + 3, "y": GROUND, "z": 3}
    goal = finish(game, [ada], schematic=base64.b64encode(content).decode(), corner=corner, replace={"oak": "birch"})

    assert [
        state
        for y, level in enumerate((lower, upper))
        for z, row in enumerate(level, 3)
        for x, state in enumerate(row.split(), 3)
        if not game.has_block(x, y, z, state)
    ] == ["water"]
    assert (goal["departures"], goal["items"]["birch_slab"]) == (
        ["Left dry, since the water could run out: 1 water."],
        2,
    )


@story
def fittings_are_turned_and_water_crops_and_pots_come_last(game):
    (ada,) = game.spawn("Ada")
    game.rcon(f"gamemode creative {ada}")
    build(game, ada)
    lower = [
        "stone stone stone air oak_sign[rotation=3] skeleton_skull[rotation=5]",
        "stone water[level=0] farmland air potted_poppy candle[candles=2,lit=true]",
        "stone oak_slab[type=bottom,waterlogged=true] stone bell[attachment=single_wall,facing=west] air dirt_path",
        "vine[east=true,north=true] stone campfire[lit=false] air white_banner[rotation=9] end_rod[facing=up]",
    ]
    upper = ["air air air air air air", "air air wheat air air air"]
    finish(game, [ada], blueprint=drawn(game, lower, upper))

    named = {(x, z): state for z, row in enumerate(lower, 3) for x, state in enumerate(row.split(), 3)}
    assert [state for (x, z), state in named.items() if not game.has_block(x, 0, z, state)] == []
    assert game.has_block(5, 1, 4, "wheat")


@story
def a_short_blueprint_is_previewed_and_built_from_a_chest_with_stand_ins_on_a_foundation(game):
    bots = game.spawn("Ada", "Bob")
    game.fill((5, -1, 3), (5, -1, 3), "air")
    game.rcon(f"setblock {game.at(0, 0, -3)} chest")
    for slot, stack in enumerate(["bricks 8", "cobblestone 1", "grass_block 1", "dirt 2"]):
        game.rcon(f"item replace block {game.at(0, 0, -3)} container.{slot} with {stack}")
    build(game, bots[0], ((-6, 0, -6), (-6, 0, -6), "dirt"))
    text = f"blueprint at {game.at(3, 0, 3)}: fill 0 0 0 3 0 1 bricks; fill 0 0 2 2 0 2 grass_block"
    body = {"text": text, "sources": [{"x": game.x, "y": GROUND, "z": -3}]}
    preview = game.api.post("/v1/plans", json=body | {"agents": list(bots)}, timeout=90).raise_for_status().json()
    assert preview["hard_to_get"] == {"grass_block": "it takes Silk Touch"}
    assert base64.b64decode(preview["picture"]).startswith(b"\x89PNG")
    goal = finish(game, bots, stand_ins=True, **body)

    assert goal["departures"] == [
        "Added as a foundation: 1 cobblestone.",
        "Stand-in: dirt for 2 grass_block, since it takes Silk Touch.",
    ]
    assert goal["achieved"] == goal["items"] == {"bricks": 8, "cobblestone": 1, "grass_block": 1, "dirt": 2}
    assert game.has_block(5, -1, 3, "cobblestone")
    assert count_blocks(game, (3, 0, 3), (6, 0, 4), "bricks") == 8


@story
def cells_that_one_builder_cannot_get_to_are_laid_by_another(game):
    ada, bob = game.spawn("Ada", "Bob")
    for bot in (ada, bob):
        game.give(bot, bricks=2)
    game.fill((-3, -1, 2), (-1, 2, 4), "bedrock")
    game.fill((-2, 0, 3), (-2, 1, 3), "air")
    game.rcon(f"tp {ada} {game.x - 1.5} {GROUND} 3.5")
    build(game, ada)
    goal = finish(game, [ada, bob], blueprint=drawn(game, ["bricks bricks"], x=4))

    assert [step["bot"] for step in goal["plan"]["steps"] if step["text"] == "lay 2 bricks"] == [ada, bob]
    assert (game.count(ada, "bricks"), game.count(bob, "bricks")) == (2, 0)
    assert count_blocks(game, (4, 0, 3), (5, 0, 3), "bricks") == 2


@story
def dirt_for_scaffolds_is_dug_nearby_and_put_back(game):
    (ada,) = game.spawn("Ada")
    game.give(ada, bricks=3, torch=1, dirt=5, diamond_shovel=1)
    finish(game, [ada], blueprint=drawn(game, ["bricks air"], ["bricks air"], ["bricks torch"]))

    assert game.has_block(4, 2, 3, "wall_torch[facing=east]")
    assert count_blocks(game, (-12, -1, -12), (18, -1, 18), "air") == 0
    assert count_blocks(game, (-12, -1, -12), (18, -1, 18), "dirt") > 0


@story
def the_queries_compare_a_task_blueprint_with_the_world(game):
    (ada,) = game.spawn("Ada")
    assert game.command(ada, "!getBlueprint")["status"] == "refused"
    rules = {"blocked_actions": [], "blueprint": drawn(game, ["stone stone air"], ["glass air air"])}
    game.api.put(f"/v1/agents/{ada}/task", json=rules).raise_for_status()
    build(game, ada, ((3, 0, 3), (3, 0, 3), "stone"), ((4, 0, 3), (5, 0, 3), "clay"))

    assert f"Level 1 starts at {game.x + 3}, {GROUND + 1}, 3." in done(game, ada, "!getBlueprint")["text"]
    assert "z 3: glass, air, air" in done(game, ada, "!getBlueprintLevel(1)")["text"]
    assert done(game, ada, "!checkBlueprint")["text"].splitlines()[1:] == [
        f"Replace the clay at {game.x + 4}, {GROUND}, 3 with stone.",
        f"Remove the clay at {game.x + 5}, {GROUND}, 3.",
        f"Place glass at {game.x + 3}, {GROUND + 1}, 3.",
    ]
    assert done(game, ada, "!checkBlueprintLevel(1)")["data"] == {"fixes": 1, "unseen": 0}
    assert "0 to 1" in game.command(ada, "!checkBlueprintLevel(2)")["text"]
    too_long = rules | {"blueprint": drawn(game, ["stone " * 257])}
    assert "up to 256" in game.api.put(f"/v1/agents/{ada}/task", json=too_long).text


played, test_building = story.as_tests()
