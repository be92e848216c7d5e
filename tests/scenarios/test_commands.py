import math
from concurrent.futures import ThreadPoolExecutor

from tests.cli.user import eventually
from tests.support.game import GROUND


def walk_to(game, x, z):
    return f"!goToCoordinates({game.x + x}, {GROUND}, {game.z + z}, 1)"


def test_from_a_tree_to_a_tool_in_hand(game):
    (ada,) = game.spawn("Ada")
    game.plant_tree(4, 4, "spruce")
    for text in (
        '!collectBlocks("spruce_log", 3)',
        "!craftRecipe('spruce planks', 3)",
        '!craftRecipe("crafting_table", 1)',
        "!craftRecipe(sticks)",
        '!craftRecipe("wooden_pickaxe", 1)',
        '!equip("wooden_pickaxe")',
    ):
        outcome = game.command(ada, text)
        assert outcome["status"] == "done", (text, outcome)
    # The table that it put down for the pickaxe is taken back.
    assert [game.count(ada, item) for item in ("wooden_pickaxe", "crafting_table", "spruce_planks")] == [1, 1, 3]
    assert "wooden_pickaxe" in game.rcon(f"data get entity {ada} SelectedItem")

    placed = game.command(ada, '!placeHere("crafting_table")')["data"]["position"]
    assert game.has_block(int(placed["x"]) - game.x, int(placed["y"]) - GROUND, int(placed["z"]), "crafting_table")


def test_a_craft_says_what_was_made_and_what_is_short(game):
    (ada,) = game.spawn("Ada")
    game.give(ada, birch_planks=2, jungle_planks=3)
    outcome = game.command(ada, '!craftRecipe("crafting_table", 2)')
    assert (outcome["status"], outcome["data"]["gained"]) == ("failed", {"crafting_table": 1})
    assert "3 more of any planks" in outcome["text"]
    assert game.count(ada, "crafting_table") == 1


def test_a_bot_walks_to_another_and_gives_it_bread(game):
    ada, bob = game.spawn("Ada", "Bob")
    game.put(bob, 12, 0, 0)
    game.give(ada, bread=7)
    assert game.command(ada, f'!goToPlayer("{bob.lower()}", 4)')["status"] == "done"
    assert math.dist(game.position(ada), game.position(bob)) <= 5
    assert bob in game.command(ada, "!entities")["text"]
    assert game.command(ada, f'!givePlayer("{bob}", "bread", 5)')["status"] == "done"
    assert (game.count(ada, "bread"), game.count(bob, "bread")) == (2, 5)
    assert game.command(bob, "!inventory")["data"] == {"inventory": {"bread": 5}, "worn": []}


def test_a_new_order_and_stop_interrupt_but_queries_and_mistakes_do_not(game):
    (ada,) = game.spawn("Ada")
    with ThreadPoolExecutor() as pool:
        first = pool.submit(game.command, ada, walk_to(game, 0, 200))
        eventually(lambda: game.position(ada)[2] > 2)
        assert game.command(ada, "!stats")["data"]["action"] == "!goToCoordinates"
        assert game.command(ada, '!craftRecipe("cake")')["status"] == "failed"
        assert not first.done()
        second = pool.submit(game.command, ada, walk_to(game, 0, -200))
        assert first.result()["status"] == "interrupted"
        eventually(lambda: game.position(ada)[2] < 0)
        assert game.command(ada, "!stop")["status"] == "done"
        assert (second.result()["status"], second.result()["text"]) == ("interrupted", "Stopped by the operator.")
    assert game.agent(ada)["action"] is None


def test_a_mistaken_command_gets_the_right_form_back(game):
    (ada,) = game.spawn("Ada")
    for text, words in {
        "hello": "!help",
        '!colectBlocks("oak_log", 1)': 'Did you mean !collectBlocks("type", num?)',
        '!collectBlocks("oak_lgo", 1)': "oak_log",
        '!collectBlocks("oak_log", 0)': "num: Input should be greater than or equal to 1",
        '!collectBlocks("oak_log", 1, 2)': "too many",
        '!collectBlocks("oak_log", 1': "cannot be read",
        "use !task 3 stone_pickaxe": 'Write !task("goal"?)',
        "!goToCoordinates(0, 320, 0)": "y: Input should be less than 320",
        "!goToCoordinates(nan, 0, 0)": "finite",
        '!goToPlayer("Nobody")': "No other player",
    }.items():
        outcome = game.command(ada, text)
        assert outcome["status"] == "refused" and words in outcome["text"], (text, outcome)
