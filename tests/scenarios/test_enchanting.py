"""A goal that takes Silk Touch."""

import time

from tests.support.stories import Stories, build

story = Stories()
played, test_story = story.as_tests()


@story
def a_given_pickaxe_digs_blocks_whole_and_a_plain_one_is_made_for_the_rest(game):
    (ada,) = game.spawn("Ada")
    game.rcon(f"give {ada} iron_pickaxe[enchantments={{silk_touch:1}}]")
    game.give(ada, oak_planks=7, stick=2)
    build(game, ada, ((3, 0, 0), (3, 0, 1), "coal_ore"))
    goal = game.ending(game.add_goal(text="1 coal_ore, 1 coal", agents=[ada]))
    assert (goal["status"], game.count(ada, "coal_ore"), game.count(ada, "coal")) == ("done", 1, 1), goal


def test_the_hive_puts_up_a_table_and_tries_until_it_has_silk_touch(game):
    """One try in fifteen succeeds, so it has no fixed length. The levels are given, in place of long mining."""
    (ada,) = game.spawn("Ada")
    game.give(ada, enchanting_table=1, bookshelf=6, iron_pickaxe=2, lapis_lazuli=128, oak_planks=128, stick=256)
    game.rcon(f"xp add {ada} 150 levels")
    goal = game.add_goal(text="2 grass_block", agents=[ada], timeout_seconds=220)
    while (goal := game.goal(goal))["status"] in ("queued", "running"):
        time.sleep(1)
    assert (goal["status"], game.count(ada, "grass_block")) == ("done", 2), goal
    assert "silk_touch" in game.rcon(f"data get entity {ada} Inventory")
