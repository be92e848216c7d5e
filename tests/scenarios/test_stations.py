"""Goals and orders that take a station other than a crafting table or a furnace."""

from tests.cli.user import eventually
from tests.support.stories import Stories, build, done, failed

SILK_BOOK = "enchanted_book[stored_enchantments={silk_touch:1}]"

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


@story
def food_is_cooked_on_the_campfire_that_holds_none_of_a_players(game):
    (ada,) = game.spawn("Ada")
    game.give(ada, beef=3)
    food = '{Items:[{Slot:0b,id:"minecraft:porkchop",count:1}]}'
    game.rcon(f"setblock {game.at(5, 0, 0)} campfire{food}")
    build(game, ada, ((-9, 0, 0), (-9, 0, 0), "campfire"))
    achieved(game, ada, "3 cooked beef")
    assert (game.count(ada, "cooked_beef"), game.count(ada, "cooked_porkchop")) == (3, 0)
    assert game.agent(ada)["health"] == 20


@story
def potions_are_brewed_and_not_taken_for_water(game):
    (ada,) = game.spawn("Ada")
    game.give(ada, blaze_rod=2, slime_ball=1, nether_wart=1, glass_bottle=3, cobblestone=3, crafting_table=1)
    game.give(ada, stone_pickaxe=1)
    game.rcon(f"give {ada} potion[potion_contents=healing]")
    build(game, ada, ((3, -1, -1), (5, -1, 1), "water"))
    achieved(game, ada, "3 potions of fire resistance")
    assert (carried(game, ada).count(":fire_resistance"), carried(game, ada).count(":healing")) == (3, 1)
    assert is_packed_up(game, ada, "brewing_stand")
    done(game, ada, '!consume("potion of fire resistance")')
    assert "fire_resistance" in game.rcon(f"data get entity {ada} active_effects")


@story
def a_players_stand_loses_neither_potions_nor_fuel_and_the_brew_is_handed_over(game):
    ada, bob = game.spawn("Ada", "Bob")
    game.rcon(f"give {ada} potion[potion_contents=water] 2")
    game.give(ada, fermented_spider_eye=1, blaze_powder=1)
    stock(game, (4, 0, 0), "brewing_stand", (0, "potion[potion_contents=healing]", 1))
    stock(game, (-9, 0, 0), "brewing_stand", (4, "blaze_powder", 5))
    build(game, ada)
    achieved(game, ada, "2 weakness potions")
    assert ":healing" in inside(game, (4, 0, 0))
    assert "count: 5" in inside(game, (-9, 0, 0))  # one of the five went into the flame by itself
    done(game, ada, f'!givePlayer("{bob}", "weakness_potion", 1)')
    assert [carried(game, bot).count(":weakness") for bot in (ada, bob)] == [1, 1]


@story
def a_worn_pickaxe_is_mended_at_the_bots_own_anvil_and_keeps_its_name(game):
    (ada,) = game.spawn("Ada")
    game.rcon(f"""give {ada} diamond_pickaxe[enchantments={{silk_touch:1}},damage=1560,custom_name='"Silky"']""")
    game.give(ada, diamond=5, anvil=1, stone_pickaxe=1)
    build(game, ada, ((4, 0, 0), (4, 0, 0), "damaged_anvil"))
    assert "level 4" in failed(game, ada, '!repairItem("diamond_pickaxe")', "needs_levels")["text"]
    game.rcon(f"xp add {ada} 5 levels")
    build(game, ada)
    assert "1561 of 1561" in done(game, ada, '!repairItem("diamond_pickaxe")')["text"]
    assert (game.count(ada, "diamond"), game.count(ada, "anvil") + game.count(ada, "chipped_anvil")) == (1, 1)
    assert all(trait in carried(game, ada) for trait in ("Silky", "silk_touch", 'repair_cost": 1'))
    assert "has 1 " in game.rcon(f"xp query {ada} levels")


@story
def a_book_goes_onto_the_piece_that_it_suits(game):
    (ada,) = game.spawn("Ada")
    for item in ("iron_pickaxe[enchantments={fortune:1}]", "iron_pickaxe[damage=9]", SILK_BOOK, SILK_BOOK):
        game.rcon(f"give {ada} {item}")
    game.rcon(f"give {ada} enchanted_book[stored_enchantments={{sharpness:3}}]")
    game.rcon(f"xp add {ada} 20 levels")
    build(game, ada, ((4, 0, 0), (4, 0, 0), "anvil"))
    assert "sharpness 3" in failed(game, ada, '!applyBook("iron_pickaxe")', "missing_items")["text"]
    failed(game, ada, '!applyBook("iron_pickaxe", "sharpness")', "not_made")
    assert "4 levels" in done(game, ada, '!applyBook("iron_pickaxe", "Silk Touch")')["text"]
    failed(game, ada, '!applyBook("iron_pickaxe", "silk_touch")', "not_made")
    assert (game.count(ada, "enchanted_book"), game.count(ada, "iron_pickaxe")) == (2, 2)


@story
def a_goal_that_takes_silk_touch_uses_a_book_and_spares_a_players_anvil(game):
    (ada,) = game.spawn("Ada")
    game.rcon(f"give {ada} {SILK_BOOK}")
    game.give(ada, iron_block=3, iron_ingot=4, iron_pickaxe=2, crafting_table=1)
    game.rcon(f"xp add {ada} 4 levels")
    build(game, ada, ((0, 0, -14), (0, 0, -14), "anvil"), ((4, 0, 0), (4, 0, 0), "coal_ore"))
    achieved(game, ada, "1 coal_ore")
    assert [game.count(ada, item) for item in ("coal_ore", "enchanted_book", "iron_block")] == [1, 0, 0]


@story
def a_goal_does_not_break_a_silk_touch_pickaxe_but_mends_it(game):
    (ada,) = game.spawn("Ada")
    game.rcon(f"give {ada} iron_pickaxe[enchantments={{silk_touch:1}},damage=247]")
    game.give(ada, iron_ingot=4, anvil=1)
    game.rcon(f"xp add {ada} 4 levels")
    build(game, ada, ((4, 0, 0), (4, 0, 2), "coal_ore"))
    achieved(game, ada, "3 coal_ore")
    assert [game.count(ada, item) for item in ("coal_ore", "iron_pickaxe", "iron_ingot")] == [3, 1, 0]
