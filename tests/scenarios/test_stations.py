"""Goals and orders that take a station other than a crafting table or a furnace."""

from tests.cli.user import eventually
from tests.support.stories import Stories, build, done

story = Stories()
played, test_story = story.as_tests()


def achieved(game, bot, text, **more):
    goal = game.ending(game.add_goal(text=text, agents=[bot], **more))
    assert goal["status"] == "done", goal
    return goal


def stock(game, at, block, *stacks):
    """Each stack is a slot, an item and its count."""
    game.fill(at, at, block)
    for slot, item, count in stacks:
        assert "Replaced" in game.rcon(f"item replace block {game.at(*at)} container.{slot} with {item} {count}")


def inside(game, at):
    return game.rcon(f"data get block {game.at(*at)} Items")


def carried(game, bot):
    return game.rcon(f"data get entity {bot} Inventory")


def is_packed_up(game, bot, block):
    done(game, bot, "!tidy")
    return eventually(lambda: game.count(bot, block) == 1)


@story
def a_stonecutter_is_made_for_many_stairs_and_taken_back(game):
    (ada,) = game.spawn("Ada")
    game.give(ada, stone=73, iron_ingot=1, crafting_table=1, stone_pickaxe=1)
    achieved(game, ada, "70 stone brick stairs")
    assert (game.count(ada, "stone_brick_stairs"), game.count(ada, "stone")) == (70, 0)
    assert is_packed_up(game, ada, "stonecutter")


@story
def a_players_stonecutter_is_used_and_left_standing(game):
    (ada,) = game.spawn("Ada")
    game.give(ada, copper_block=3, stone_pickaxe=1)
    build(game, ada, ((4, 0, 0), (4, 0, 0), "stonecutter"))
    achieved(game, ada, "16 cut copper slabs")
    done(game, ada, "!tidy")
    assert (game.count(ada, "cut_copper_slab"), game.count(ada, "copper_block")) == (16, 1)
    assert game.has_block(4, 0, 0, "stonecutter")


@story
def ore_goes_into_the_blast_furnace_that_holds_nothing_of_a_players(game):
    (ada,) = game.spawn("Ada")
    game.give(ada, raw_iron=2, coal=1)
    stock(game, (2, 0, 0), "blast_furnace", (2, "iron_ingot", 9))
    build(game, ada, ((-6, 0, 0), (-6, 0, 0), "blast_furnace"))
    achieved(game, ada, "2 iron ingots")
    assert (game.count(ada, "iron_ingot"), game.count(ada, "raw_iron")) == (2, 0)
    assert "count: 9" in inside(game, (2, 0, 0))


@story
def netherite_from_a_shared_chest_goes_onto_plain_gear_even_if_that_is_worn(game):
    (ada,) = game.spawn("Ada")
    game.rcon(f"give {ada} diamond_pickaxe[enchantments={{fortune:3}}]")
    game.give(ada, diamond_pickaxe=1, iron_ingot=2, oak_planks=8)
    game.rcon(f"item replace entity {ada} armor.feet with diamond_boots")
    stock(game, (3, 0, 0), "chest", (0, "netherite_upgrade_smithing_template", 2), (1, "netherite_ingot", 3))
    build(game, ada)
    achieved(game, ada, f"a netherite pickaxe and netherite boots from the chest at {game.at(3, 0, 0)}")
    assert [game.count(ada, item) for item in ("netherite_pickaxe", "netherite_boots", "diamond_boots")] == [1, 1, 0]
    assert "fortune" in game.rcon(f'data get entity {ada} Inventory[{{id:"minecraft:diamond_pickaxe"}}]')
    assert "netherite_ingot" in inside(game, (3, 0, 0))
    assert is_packed_up(game, ada, "smithing_table")
