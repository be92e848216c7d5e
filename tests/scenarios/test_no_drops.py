"""Goals in a world where digging gains nothing."""


def test_a_goal_in_creative_fails_with_the_fix_and_leaves_the_tree(game):
    (ada,) = game.spawn("Ada")
    game.rcon(f"gamemode creative {ada}")
    game.plant_tree(4, 0)
    goal = game.ending(game.add_goal(agents=[ada], text="3 oak_log"))

    assert goal["status"] == "failed", goal
    assert f"/gamemode survival {ada}" in goal["reason"]
    assert all(game.has_block(4, y, 0, "oak_log") for y in range(3))
