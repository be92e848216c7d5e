"""Villagers, by command and for a goal."""

from tests.cli.user import eventually
from tests.support.stories import Stories, build, done, failed

story = Stories()


def summon(game, cell, profession, *offers, level=1):
    recipes = ",".join(
        f'{{buy:{{id:"{cost}",count:{price}}},sell:{{id:"{ware}",count:{count}}},maxUses:{most},xp:0}}'
        for price, cost, count, ware, most in offers
    )
    data = f'VillagerData:{{profession:"{profession}",level:{level}}},Offers:{{Recipes:[{recipes}]}}'
    game.rcon(f"summon villager {game.at(*cell)} {{NoAI:1b,{data}}}")


@story
def a_bot_lists_offers_and_takes_the_one_named_so_often(game):
    (ada,) = game.spawn("Ada")
    summon(game, (4, 0, 0), "farmer", (1, "emerald", 6, "bread", 16), (1, "emerald", 4, "apple", 3))
    game.give(ada, emerald=5)
    (farmer,) = eventually(lambda: done(game, ada, "!entities")["data"].get("villagers"))
    id = farmer["id"]
    assert "2: 1 emerald for 4 apple, 3 left" in done(game, ada, f"!showVillagerTrades({id})")["text"]
    done(game, ada, f"!tradeWithVillager({id}, 2, 2)")
    assert [game.count(ada, item) for item in ("emerald", "apple", "bread")] == [3, 8, 0]
    assert "Bought 4 apple" in failed(game, ada, f"!tradeWithVillager({id}, 2, 2)", "sold_out")["text"]
    assert "Bought 12 bread" in failed(game, ada, f"!tradeWithVillager({id}, 1, 9)", "missing_items")["text"]
    failed(game, ada, f"!tradeWithVillager({id}, 3, 1)", "unknown")


@story
def a_goal_earns_emeralds_and_buys_in_a_house_but_not_from_a_players_stall(game):
    (ada,) = game.spawn("Ada")
    doors = [((4, y, 0), (4, y, 0), f"oak_door[facing=east,half={half}]") for y, half in enumerate(("lower", "upper"))]
    house = ((4, -1, -2), (8, 3, 2), "oak_planks hollow"), *doors
    build(game, ada, *house, ((-3, -1, 1), (-1, 2, 3), "glass hollow"))
    summon(game, (7, 0, 0), "armorer", (2, "emerald", 1, "chainmail_boots", 12), level=2)
    summon(game, (0, 0, -5), "fletcher", (32, "stick", 1, "emerald", 16))
    summon(game, (-2, 0, 2), "armorer", (1, "stick", 1, "chainmail_boots", 12), level=2)
    game.give(ada, oak_log=8)
    goal = game.ending(game.add_goal(text="1 chainmail_boots", agents=[ada]))
    assert goal["status"] == "done", goal
    assert [game.count(ada, item) for item in ("chainmail_boots", "emerald", "oak_log", "stick")] == [1, 0, 0, 0]


played, test_story = story.as_tests()
