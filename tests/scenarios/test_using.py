"""Items that come from using one thing on another, in one goal of the hive."""

WANTED = {"water_bucket": 1, "red_concrete": 2, "carved_pumpkin": 1, "honeycomb": 3, "oak_leaves": 3}


def test_one_goal_uses_a_pond_a_nest_and_shears_and_spares_the_garden(game):
    ada, ben = game.spawn("Ada", "Ben")
    game.give(ada, bucket=1, red_concrete_powder=2, iron_pickaxe=1)
    game.give(ben, shears=1, pumpkin=1, campfire=1, iron_axe=1)
    game.fill((-5, -1, -1), (-3, -1, 1), "water")
    game.plant_tree(9, 0)
    game.fill((9, 2, 1), (9, 2, 1), "bee_nest[honey_level=5]")
    garden = {(0, -1, 2): "water", (3, 0, -3): "beehive[honey_level=5]", (5, 0, -3): "oak_leaves[persistent=true]"}
    for cell, block in garden.items():
        game.fill(cell, cell, block)
    text = ", ".join(f"{count} {item}" for item, count in WANTED.items())
    goal = game.ending(game.add_goal(agents=[ada, ben], text=text))

    assert goal["status"] == "done", goal
    assert any(all(game.count(bot, item) >= count for item, count in WANTED.items()) for bot in (ada, ben))
    assert all(game.has_block(*cell, block) for cell, block in garden.items())
    plot = f"fill {game.at(-12, -1, -12)} {game.at(14, 4, 12)} stone replace"
    assert "filled 10 block" in game.rcon(f"{plot} water")
    assert "No blocks" in game.rcon(f"{plot} campfire")
