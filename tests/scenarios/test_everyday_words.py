"""Orders in everyday words, with no model."""

import math
from threading import Event

from tests.cli.user import eventually
from tests.support.game import GROUND
from tests.support.stories import done

WORDS = {"everyday_words": True}


def beside(game, player, bot, *cell):
    game.rcon(f"tp {player.name} {game.at(*cell)}")
    eventually(lambda: player.name in done(game, bot, "!entities")["text"])


def doing(game, *bots):
    return [game.agent(bot)["action"] for bot in bots]


def test_a_player_leads_two_bots_in_plain_words_and_a_guest_cannot(game, owner, stranger):
    ada, bob = game.spawn("Ada", "Bob", profile=WORDS)
    game.give(ada, bread=7, birch_log=3, dirt=5)
    game.fill((10, 0, 3), (10, 0, 3), "chest")
    game.fill((10, 0, -1), (10, 0, -1), "chest")
    game.rcon(f"clear {owner.name}")
    beside(game, owner, ada, 12, 0, 0)

    stranger.say(f"{ada} give me your bread")
    stranger.hears(ada, "only operators")
    for line in (
        "don't come here",
        f"{ada} gave me 5 bread",
        f"{stranger.name}, follow me",
        f"{ada} get me 5 moonrock",
    ):
        owner.say(line)
    owner.hears(ada, "moonrock")
    assert math.dist(game.position(ada), (0.5, 0, 0.5)) < 2 and game.count(ada, "bread") == 7

    owner.say("can u come here and gimme five bread pls")
    eventually(lambda: game.count(owner.name, "bread") == 5)
    owner.say("make me a few sticks")
    owner.hears(ada, f"On it: 4 stick for {owner.name}.")
    owner.hears(ada, "received 4 stick")
    assert game.count(owner.name, "stick") == 4

    owner.say("everyone follow me")
    eventually(lambda: doing(game, ada, bob) == ["!followPlayer"] * 2)
    stranger.say("stop")
    owner.say(f"stay here {bob}")
    eventually(lambda: doing(game, ada, bob) == ["!followPlayer", "!stay"])
    owner.say("STOP")
    eventually(lambda: not {"!followPlayer", "!stay"} & set(doing(game, ada, bob)))
    owner.hears(ada, "Stopped.")

    owner.say(f"{ada} !putInChest all")
    owner.hears(ada, "5 dirt")
    assert game.count(ada, "dirt") == 0
    game.give(ada, sand=9)
    owner.say(f"put your sand in the chest at {game.x + 10} {GROUND} 3")
    eventually(lambda: "minecraft:sand" in game.rcon(f"data get block {game.at(10, 0, 3)} Items"))
    game.rcon(f"clear {owner.name}")


def test_stop_waits_for_no_model_and_an_order_in_parts_goes_no_further_than_a_failure(game, model):
    (ada,) = game.spawn("Ada", profile=WORDS | {"model": model.spec})
    released = Event()
    model.replies = ["{}", lambda _: released.wait(60) and "!stay(-1)"]
    try:
        done(game, ada, '!goal("be on the lookout")')
        eventually(lambda: len(model.requests) == 2)
        assert game.message(ada, "stop it now!").json()["status"] == "done"
        assert done(game, ada, "!goal")["text"].startswith("No goal")
    finally:
        released.set()

    game.give(ada, oak_log=2)
    answer = game.message(ada, "eat your cake and then make 4 sticks").json()
    assert (answer["status"], "rest of your order" in answer["text"], game.count(ada, "stick")) == ("refused", True, 0)
    text = done(game, ada, "!task 4 planks, then a crafting table")["text"]
    assert "4 oak_planks" in text and game.count(ada, "crafting_table") == 1 and len(model.requests) == 2

    model.replies = ["Gladly."]
    assert game.message(ada, "come here, I have a job for you").json()["text"] == "Gladly."
    assert "eat your cake" in str(model.requests[-1]["messages"])
