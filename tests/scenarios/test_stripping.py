"""Stripped logs as a goal of the hive."""

from itertools import product


def test_logs_are_felled_and_stripped_and_a_house_of_logs_is_left_alone(game):
    (ada,) = game.spawn("Ada")
    game.give(ada, iron_axe=1)
    for x, z in ((4, 0), (0, 5)):
        game.plant_tree(x, z)
    game.fill((-4, 0, -2), (-2, 2, -2), "oak_log")
    game.fill((-4, 3, -2), (-2, 3, -2), "oak_planks")
    game.fill((-2, 0, 0), (-2, 0, 0), "stripped_oak_log")
    goal = game.ending(game.add_goal(agents=[ada], text="8 stripped_oak_log"))

    assert goal["status"] == "done", goal
    assert game.count(ada, "stripped_oak_log") == 8
    assert all(game.has_block(x, y, -2, "oak_log") for x, y in product(range(-4, -1), range(3)))
    assert game.has_block(-2, 0, 0, "stripped_oak_log")
    swept = game.rcon(f"fill {game.at(-12, -1, -12)} {game.at(12, 4, 12)} air replace stripped_oak_log")
    assert "filled 1 block" in swept
