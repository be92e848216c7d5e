"""The movement policy of a profile, and what bots spare without being told."""

import math

from tests.support.game import GROUND
from tests.support.stories import Stories, build, done, failed

story = Stories()


def walk_to(game, x, z, y=0):
    return f"!goToCoordinates({game.x + x + 0.5}, {GROUND + y}, {game.z + z + 0.5}, 0.5)"


def house(walls):
    """Around (8, 0), on the bare grass."""
    return ((6, 0, -2), (10, 3, 2), walls), ((7, 0, -1), (9, 2, 1), "air")


def is_untouched(game, start, end, block):
    """A fill that would change nothing says so."""
    return "No blocks" in game.rcon(f"fill {game.at(*start)} {game.at(*end)} minecraft:{block}")


def is_whole(game, walls):
    sides = ((6, 0, -2), (6, 3, 2)), ((10, 0, -2), (10, 3, 2)), ((6, 0, -2), (10, 3, -2)), ((6, 3, -2), (10, 3, 2))
    ground = is_untouched(game, (6, -3, -2), (10, -2, 2), "dirt")
    return ground and all(is_untouched(game, *side, walls) for side in sides)


@story
def goes_in_and_out_by_the_door_and_shuts_it(game):
    (ada,) = game.spawn("Ada")
    game.give(ada, iron_axe=1, iron_shovel=1)
    halves = [
        ((8, y, 2), (8, y, 2), f"oak_door[facing=north,half={half}]") for y, half in enumerate(("lower", "upper"))
    ]
    build(game, ada, *house("oak_planks"), *halves)
    for x, z in ((8, 0), (0, 0)):
        done(game, ada, walk_to(game, x, z))
        assert math.dist(game.position(ada), (x + 0.5, 0, z + 0.5)) < 0.6
        assert game.has_block(8, 0, 2, "oak_door[open=false]")
    assert is_whole(game, "oak_planks")


@story
def finds_no_way_into_a_house_without_a_door_and_takes_none_of_it(game):
    (ada,) = game.spawn("Ada")
    game.give(ada, iron_pickaxe=1, iron_shovel=1, dirt=16)
    build(game, ada, *house("cobblestone"))
    assert "no way in" in failed(game, ada, walk_to(game, 8, 0), "no_path")["text"]
    assert "building" in failed(game, ada, '!collectBlocks("cobblestone", 1)', "not_allowed")["text"]
    assert is_whole(game, "cobblestone")


@story
def fells_the_tree_and_spares_the_log_cabin_that_its_leaves_touch(game):
    (ada,) = game.spawn("Ada")
    game.give(ada, iron_axe=1)
    game.plant_tree(12, 0)
    build(game, ada, *house("oak_log"))
    outcome = failed(game, ada, '!collectBlocks("oak_log", 6)', "not_allowed")
    assert outcome["data"]["broken"] == 4
    failed(game, ada, walk_to(game, 8, 0), "no_path")
    assert is_whole(game, "oak_log")


@story
def enters_a_pen_only_by_its_gate_and_shuts_it(game):
    (ada,) = game.spawn("Ada")
    build(game, ada, ((6, 0, -2), (10, 0, 2), "oak_fence"), ((7, 0, -1), (9, 0, 1), "air"))
    failed(game, ada, walk_to(game, 8, 0), "no_path")
    build(game, ada, ((10, 0, 0), (10, 0, 0), "oak_fence_gate[facing=east]"))
    done(game, ada, walk_to(game, 8, 0))
    assert game.has_block(10, 0, 0, "oak_fence_gate[open=false]")
    assert is_untouched(game, (6, -3, -2), (10, -2, 2), "dirt")


@story
def neither_digs_its_way_nor_breaks_what_the_profile_forbids(game):
    (ada,) = game.spawn("Ada", profile={"movement": {"dig": False, "never_break": ["minecraft:Clay"]}})
    build(game, ada, *house("dirt"), ((2, 0, 2), (2, 0, 2), "clay"))
    failed(game, ada, walk_to(game, 8, 0), "no_path")
    assert "never_break" in failed(game, ada, '!collectBlocks("clay")', "not_allowed")["text"]
    assert is_whole(game, "dirt") and game.has_block(2, 0, 2, "clay")


@story
def keeps_the_dirt_that_it_was_asked_to_collect(game):
    (ada,) = game.spawn("Ada")
    game.give(ada, iron_shovel=1)
    build(game, ada, ((19, -1, -1), (21, 1, 1), "bedrock"), ((20, 0, 0), (20, 1, 0), "air"))
    done(game, ada, '!collectBlocks("dirt", 3)')
    dirt = game.count(ada, "dirt")
    game.put(ada, 20, 0, 0)
    failed(game, ada, walk_to(game, 21, 0, y=2), "no_path")
    game.give(ada, dirt=dirt + 2)
    done(game, ada, walk_to(game, 21, 0, y=2))
    assert game.count(ada, "dirt") >= dirt >= 3


played, test_policy = story.as_tests()
