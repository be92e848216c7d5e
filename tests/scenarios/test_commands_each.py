"""Each command, given through REST and judged by the server."""

import math
from concurrent.futures import ThreadPoolExecutor

from tests.cli.user import eventually
from tests.support.game import GROUND
from tests.support.stories import Stories, build, done, failed

story = Stories()


def block(x, y, z, name):
    return (x, y, z), (x, y, z), name


def held_by(game, x, y, z):
    return game.rcon(f"data get block {game.at(x, y, z)} Items")


@story
def smelt_item_makes_charcoal_with_planks_in_its_own_furnace(game):
    (ada,) = game.spawn("Ada")
    game.give(ada, oak_log=3, birch_planks=5, furnace=1, wooden_pickaxe=1)
    assert done(game, ada, '!smeltItem("oak_log", 3)')["data"]["gained"] == {"charcoal": 3}
    items = ("charcoal", "oak_log", "birch_planks", "furnace", "wooden_pickaxe")
    assert [game.count(ada, item) for item in items] == [3, 0, 3, 1, 1]


@story
def smelt_item_reports_a_fuel_shortage_and_takes_the_rest_back(game):
    (ada,) = game.spawn("Ada")
    game.give(ada, raw_iron=9, oak_planks=2)
    assert "raw_iron" in failed(game, ada, '!smeltItem("iron_ingot", 1)', "unknown")["text"]
    failed(game, ada, '!smeltItem("raw_iron", 10)', "missing_items")
    failed(game, ada, '!smeltItem("raw_iron", 9)', "needs_furnace")
    build(game, ada, block(7, 0, 0, "furnace"))
    assert failed(game, ada, '!smeltItem("raw_iron", 9)', "no_fuel")["data"]["gained"] == {"iron_ingot": 3}
    assert (game.count(ada, "iron_ingot"), game.count(ada, "raw_iron")) == (3, 6)


@story
def clear_furnace_takes_what_a_stopped_job_left(game):
    (ada,) = game.spawn("Ada")
    game.give(ada, sand=20, coal=3)
    build(game, ada, block(2, 0, 0, "furnace"))
    with ThreadPoolExecutor() as pool:
        job = pool.submit(game.command, ada, '!smeltItem("sand", 20)')
        eventually(lambda: game.has_block(2, 0, 0, "furnace[lit=true]"))
        done(game, ada, "!stop")
        assert job.result()["status"] == "interrupted"
    done(game, ada, "!clearFurnace")
    assert (game.count(ada, "sand") + game.count(ada, "glass"), game.count(ada, "coal")) == (20, 2)


@story
def craft_recipe_makes_a_table_from_any_planks(game):
    (ada,) = game.spawn("Ada")
    for tables, planks in enumerate(({"spruce_planks": 4}, {"cherry_planks": 4}), 1):
        game.give(ada, **planks)
        done(game, ada, '!craftRecipe("crafting_table", 1)')
        assert game.count(ada, "crafting_table") == tables


@story
def give_player_hands_over_what_there_is_and_says_so(game):
    ada, bob = game.spawn("Ada", "Bob")
    game.give(ada, stick=3)
    assert failed(game, ada, f'!givePlayer("{bob}", "stick", 5)', "missing_items")["data"]["received"] == {"stick": 3}
    assert (game.count(ada, "stick"), game.count(bob, "stick")) == (0, 3)


@story
def put_in_chest_view_chest_and_take_from_chest(game):
    (ada,) = game.spawn("Ada")
    game.give(ada, cobblestone=100)
    failed(game, ada, "!viewChest", "none_nearby")
    build(game, ada, block(9, 0, 0, "chest"))
    done(game, ada, '!putInChest("cobblestone", 70)')
    assert game.count(ada, "cobblestone") == 30
    assert "cobblestone" in held_by(game, 9, 0, 0)
    assert done(game, ada, "!viewChest")["data"]["items"] == {"cobblestone": 70}
    done(game, ada, '!takeFromChest("cobblestone", 65)')
    assert game.count(ada, "cobblestone") == 95
    outcome = failed(game, ada, '!takeFromChest("cobblestone", 9)', "missing_items")
    assert (outcome["data"]["taken"], game.count(ada, "cobblestone")) == ({"cobblestone": 5}, 100)


@story
def stats_inventory_nearby_blocks_and_craftable(game):
    (ada,) = game.spawn("Ada")
    game.give(ada, oak_planks=8, iron_helmet=1)
    build(game, ada, block(0, 5, 0, "glass"))
    done(game, ada, '!equip("iron_helmet")')
    assert "iron_helmet" in game.rcon(f"data get entity {ada} Inventory[{{Slot:103b}}]")
    assert done(game, ada, "!inventory")["data"]["worn"] == ["iron_helmet"]

    stats = done(game, ada, "!stats")["data"]
    assert (stats["health"], stats["game_mode"], stats["biome"]) == (20, "survival", "plains")
    assert abs(stats["position"]["x"] - game.x - game.position(ada)[0]) < 0.1 and "unstuck" in stats["modes"]
    seen = done(game, ada, "!nearbyBlocks")["data"]
    assert (seen["below"], seen["legs"], seen["overhead"], seen["blocks"]["glass"]) == (
        "grass_block",
        "air",
        "glass",
        1,
    )

    assert {"stick", "chest"} & {*done(game, ada, "!craftable")["data"]["craftable"]} == {"stick"}
    build(game, ada, block(9, 0, 0, "crafting_table"))
    assert "chest" in done(game, ada, "!craftable")["data"]["craftable"]


@story
def entities_search_for_entity_and_use_on_a_cow(game):
    (ada,) = game.spawn("Ada")
    game.give(ada, bucket=1)
    failed(game, ada, '!searchForEntity("cow", 32)', "none_nearby")
    game.rcon(f"summon minecraft:cow {game.at(12, 0, 0)} {{NoAI:1b}}")
    eventually(lambda: game.command(ada, "!entities")["data"]["mobs"] == {"cow": 1})
    done(game, ada, '!searchForEntity("Cow", 32)')
    assert math.dist(game.position(ada), (12.5, 0, 0.5)) <= 4.5
    done(game, ada, '!useOn("bucket", "cow")')
    assert game.count(ada, "milk_bucket") == 1


@story
def use_on_blocks_and_place_here_for_seeds(game):
    (ada,) = game.spawn("Ada")
    game.give(ada, wooden_hoe=1, wheat_seeds=1, stick=1)
    build(game, ada, block(6, -1, 0, "dirt"), block(0, 0, 6, "oak_fence_gate"), block(8, -1, 0, "water"))
    done(game, ada, '!useOn("hand", "oak_fence_gate")')
    assert game.has_block(0, 0, 6, "oak_fence_gate[open=true]")
    failed(game, ada, '!useOn("stick", "nothing")', "no_effect")
    done(game, ada, '!useOn("wooden_hoe", "dirt")')
    assert game.has_block(6, -1, 0, "farmland")
    game.put(ada, 6, 0, 0)
    done(game, ada, '!placeHere("wheat")')
    assert game.has_block(6, 0, 0, "wheat")
    assert "not ripe" in failed(game, ada, '!collectBlocks("wheat")', "not_allowed")["text"]


@story
def collect_blocks_fills_buckets_and_place_here_empties_one(game):
    (ada,) = game.spawn("Ada")
    build(game, ada, ((5, -1, 0), (6, -1, 1), "water"), block(-5, -1, 0, "lava"))
    failed(game, ada, '!collectBlocks("water", 1)', "needs_tool")
    game.give(ada, bucket=3)
    done(game, ada, '!collectBlocks("water", 2)')
    done(game, ada, '!collectBlocks("lava", 1)')
    assert (game.count(ada, "water_bucket"), game.count(ada, "lava_bucket")) == (2, 1)
    game.put(ada, 0, 0, 9)
    done(game, ada, '!placeHere("water")')
    assert game.has_block(0, 0, 9, "water")


@story
def collect_blocks_goes_on_with_a_spare_tool_and_tells_when_the_last_breaks(game):
    (ada,) = game.spawn("Ada")
    game.rcon(f"give {ada} minecraft:stone_pickaxe[damage=129] 2")
    build(game, ada, ((1, 0, -1), (2, 1, 1), "stone"))
    outcome = failed(game, ada, '!collectBlocks("cobblestone", 9)', "needs_tool")
    assert "stone_pickaxe broke" in outcome["text"]
    assert outcome["data"]["gained"]["cobblestone"] == game.count(ada, "cobblestone") == 4


@story
def a_full_inventory_breaks_nothing_until_discard_makes_room(game):
    (ada,) = game.spawn("Ada")
    build(game, ada, block(2, 0, 0, "clay"))
    game.give(ada, stick=35 * 64)
    failed(game, ada, '!collectBlocks("clay", 1)', "inventory_full")
    assert game.has_block(2, 0, 0, "clay")
    start = game.position(ada)
    done(game, ada, '!discard("stick", 70)')
    assert game.count(ada, "stick") == 35 * 64 - 70 and math.dist(game.position(ada), start) < 1


@story
def remember_here_saved_places_and_both_ways_to_go_back(game):
    (ada,) = game.spawn("Ada")
    done(game, ada, '!rememberHere("Base camp")')
    assert list(done(game, ada, "!savedPlaces")["data"]["places"]) == ["Base camp"]
    for text in ('!goToRememberedPlace("base_camp")', '!goToPlace("Base camp")'):
        game.put(ada, 9, 0, 0)
        done(game, ada, text)
        assert math.dist(game.position(ada), (0.5, 0, 0.5)) <= 1.1
    assert "Base camp" in game.command(ada, '!goToPlace("moon")')["text"]


@story
def follow_player_until_stopped_and_positions(game):
    ada, bob = game.spawn("Ada", "Bob")
    with ThreadPoolExecutor() as pool:
        following = pool.submit(game.command, ada, f'!followPlayer("{bob}", 3)')
        for x, z in ((16, 0), (16, 12)):
            done(game, bob, f"!goToCoordinates({game.x + x}, {GROUND}, {game.z + z}, 1)")
            assert math.dist(game.position(bob), (x, 0, z)) <= 1.1
            eventually(lambda: math.dist(game.position(ada), game.position(bob)) <= 4)
        assert not following.done()
        done(game, ada, "!stop")
        assert following.result()["status"] == "interrupted"
    game.put(bob, 140, 0, 0)
    eventually(lambda: game.command(ada, "!positions")["data"]["positions"][bob]["x"] == game.x + 140.5)


@story
def search_for_block_and_place_here(game):
    (ada,) = game.spawn("Ada")
    game.give(ada, torch=1)
    done(game, ada, '!placeHere("torch")')
    assert game.has_block(0, 0, 0, "torch")
    build(game, ada, block(-20, 0, 5, "melon"))
    done(game, ada, '!searchForBlock("melon", 10)')
    assert math.dist(game.position(ada), (-19.5, 0, 5.5)) <= 4.1
    failed(game, ada, '!searchForBlock("sponge", 511)', "none_nearby")


@story
def dig_down_stops_above_lava_and_go_to_surface_climbs_out(game):
    (ada,) = game.spawn("Ada")
    game.give(ada, iron_shovel=1)
    build(game, ada, ((5, 0, -5), (15, 5, 5), "dirt"), block(10, 0, 0, "lava"))
    game.put(ada, 10, 6, 0)
    done(game, ada, "!digDown(2)")
    assert game.position(ada)[1] == 4
    assert failed(game, ada, "!digDown(5)", "liquid")["data"]["dug"] == 2
    assert game.position(ada)[1] == 2 and game.has_block(10, 1, 0, "dirt")
    done(game, ada, "!goToSurface")
    assert game.position(ada)[1] >= 6


played, test_command = story.as_tests()
