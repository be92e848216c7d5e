"""What players drop stays theirs."""

from tests.cli.user import eventually
from tests.support.asking import visitor
from tests.support.stories import Stories, build, done
from tests.support.survival import drop, exists, modes, near, number, summon, wait_to_see

story = Stories()


def await_age(game, ticks):
    eventually(lambda: exists(game, "item") and number(game, near(game, "item", one=True), "Age") > ticks)


def tread_on_all(game, bot):
    while exists(game, "item"):
        game.rcon(f"tp {bot} {near(game, 'item', one=True)}")


@story
def a_dead_players_things_are_left_and_if_trodden_on_are_kept_and_given_back(game):
    (ada,) = game.spawn("Ada")
    game.give(ada, bread=2)
    things = {"iron_helmet": 1, "diamond_pickaxe": 1, "bread": 5}
    with visitor(game, "Victim", ada, x=-7) as victim:
        game.rcon(f"spawnpoint {victim.name} {game.at(0, 0, 140)}")
        for item, count in things.items():
            game.rcon(f"give {victim.name} minecraft:{item} {count}")
        game.rcon(f"kill {victim.name}")
        await_age(game, 120)
        assert modes(game, ada)["item_collecting"]["runs"] == 0

        tread_on_all(game, ada)
        assert victim.hears(ada, "I picked up your")["whisper"]
        done(game, ada, "!restart")
        build(game, ada, ((2, 0, 8), (2, 0, 8), "stone"))
        assert "pickaxe" in game.command(ada, '!collectBlocks("stone", 1)')["text"]
        assert "2 of 7" in game.command(ada, '!discard("bread", 7)')["text"]
        assert game.agent(ada)["inventory"] == {"feather": 1}
        assert modes(game, ada)["armor_wearing"]["runs"] == 0

        game.rcon(f"kill {near(game, 'item')}")
        game.rcon(f"tp {victim.name} {game.at(0, 0, -6)}")
        eventually(lambda: {item: game.count(victim.name, item) for item in things} == things)


@story
def a_toss_to_the_bot_is_a_gift_and_a_toss_to_another_is_not(game):
    (ada,) = game.spawn("Ada")
    with visitor(game, "Giver", ada, x=-5) as giver, visitor(game, "Friend", ada, x=-5, z=6) as friend:
        game.rcon(f"give {giver.name} minecraft:emerald 1")
        game.rcon(f"give {giver.name} minecraft:diamond 1")
        giver.toss("emerald", 1, friend.name)
        await_age(game, 60)
        giver.toss("diamond", 1, ada)
        eventually(lambda: game.agent(ada)["inventory"] == {"diamond": 1})
    await_age(game, 200)
    assert game.count(ada, "emerald") == 0


@story
def what_spills_from_a_chest_or_lay_there_before_is_kept_for_an_operator_to_hand_over(game):
    (ada,) = game.spawn("Ada")
    build(game, ada, ((5, 0, 0), (5, 0, 0), "chest"))
    game.rcon(f"item replace block {game.at(5, 0, 0)} container.0 with minecraft:coal 2")
    game.rcon(f"setblock {game.at(5, 0, 0)} air destroy")
    drop(game, "iron_boots", -20, 0)
    await_age(game, 60)
    game.put(ada, -14, 0, 0)
    await_age(game, 160)
    assert modes(game, ada)["item_collecting"]["runs"] == 0
    tread_on_all(game, ada)
    game.put(ada, 0, 0, 0)
    with visitor(game, "Loser", ada) as loser:
        assert game.agent(ada)["inventory"] == {"feather": 1}
        done(game, ada, f'!giveBack("{loser.name}")')
        assert [game.count(loser.name, item) for item in ("coal", "iron_boots", "feather")] == [2, 1, 0]


@story
def what_falls_with_no_person_near_is_fetched(game):
    (ada,) = game.spawn("Ada")
    done(game, ada, "!stay(1)")
    drop(game, "diamond", 6, 0)
    eventually(lambda: game.agent(ada)["inventory"] == {"diamond": 1}, 60)


@story
def what_a_bot_digs_and_hunts_beside_a_player_is_its_own(game):
    (ada,) = game.spawn("Ada")
    game.give(ada, iron_pickaxe=1, diamond_sword=1)
    build(game, ada, ((2, 0, 3), (2, 0, 3), "diamond_ore"))
    summon(game, "cow", 3, -2, "{NoAI:1b}")
    wait_to_see(game, ada, "cow")
    with visitor(game, "Watcher", ada, x=-2):
        done(game, ada, '!collectBlocks("diamond_ore", 1)')
        done(game, ada, '!attack("cow")')
        assert game.agent(ada)["inventory"].keys() >= {"diamond", "beef"}


played, test_story = story.as_tests()
