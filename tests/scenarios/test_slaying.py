"""Monsters' drops as a goal of the hive. The spiders stand still, so that the fight is no matter of luck."""

from tests.support.survival import summon, wait_to_see


def test_a_sword_is_made_and_spiders_are_hunted_for_a_bow(game):
    (ada,) = game.spawn("Ada")
    game.give(ada, stick=4, cobblestone=2, string=2, crafting_table=1)
    try:
        # One in three drops no string, and a hunter takes on no crowd.
        for x, z in ((6, 0), (6, 1), (6, 2), (-6, 0), (-6, 1), (-6, 2), (0, 11), (1, 11), (0, -9), (1, -9)):
            summon(game, "spider", x, z, "{NoAI:1b,PersistenceRequired:1b,Health:1f}")
        wait_to_see(game, ada, "spider")
        goal = game.ending(game.add_goal(agents=[ada], text="1 bow"))
    finally:
        game.rcon(f"kill @e[type=minecraft:spider,x={game.x},y=-60,z={game.z},distance=..100]")

    assert goal["status"] == "done", goal
    assert (game.count(ada, "bow"), game.count(ada, "stone_sword")) == (1, 1)
