"""A swarm of its own: it has the default settings, and its runtime is killed."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.cli.user import eventually
from tests.support.asking import ask_in_chat, visitor
from tests.support.stack import Stack
from tests.support.trading import offer_in_chat


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    with Stack(tmp_path_factory.mktemp("defaults")) as stack:
        stack.start_all()
        yield stack


def test_a_stranger_gets_nothing_and_reaches_no_model_without_naming_a_bot(game, model):
    (ada,) = game.spawn("Ada", profile={"model": model.spec})
    game.give(ada, bread=20)
    with visitor(game, "Tramp", ada) as tramp:
        for line in ("anyone about?", f"the {ada}s hotel", "OFFER: 1 diamond for 1 bread", "!inventory", "claim: it"):
            tramp.say(line)
        tramp.say("INTENT:sell secrets")
        eventually(lambda: "sell secrets" in game.command(ada, "!claims")["text"])
        model.replies = ["!claims", "Nothing."]
        assert game.message(ada, "What is claimed?").json()["text"] == "Nothing."
        assert not any(word in str(model.requests) for word in ("secrets", "hotel", "anyone about"))

        model.replies = ["Good day."]
        tramp.say(f"hello, {ada.lower()}!")
        tramp.hears(ada, "Good day.")
        assert (len(tramp.heard(ada)), len(model.requests)) == (1, 3)

        assert "makes no gifts" in ask_in_chat(tramp, ada, "abc123", "give 1 bread")["result"]
        model.replies = ["accept"] * 2
        keyword, terms = offer_in_chat(tramp, ada, "a1", give="1 iron_ingot", want="1 bread", first="you")
        assert (keyword, terms["first"], game.count(tramp.name, "bread")) == ("COUNTER", "you", 0)


def test_an_idle_bots_death_is_an_event(game):
    (ada,) = game.spawn("Ada")
    game.rcon(f"kill {ada}")
    death = game.events(until=lambda event: event["type"] == "agent.died")[-1]["data"]
    assert (death["agent"], death["cause"], death["action"]) == (ada, f"{ada} was killed", None)
    assert (int(death["position"]["x"]), death["dimension"]) == (game.x, "overworld")


def test_a_talk_waits_for_the_goals_turn_and_does_not_repeat_its_request(game, model):
    (andy,) = game.spawn("Andy")
    (jill,) = game.spawn("Jill", at=(4, 0, 0), profile={"model": model.spec, "use_planner": False})
    game.give(andy, oak_log=3)
    wish = f'!request("{andy}", "give", "1 oak_log")'

    def reply(request):
        news = request["messages"][-1]["content"]
        if len(model.requests) == 1:
            talking.submit(game.command, andy, f'!startConversation("{jill}", "Need a log?")').result()
        return wish if len(model.requests) == 1 or "Need a log?" in news else "Thanks."

    with ThreadPoolExecutor() as talking:
        model.replies = [reply] * 20
        game.command(jill, '!goal("Be good company")')
        eventually(lambda: "Not run again" in str(model.requests))
    assert "Meanwhile you ran request" in str(model.requests[1])
    made = [each["status"] for each in game.api.get("/v1/requests").json() if each["sender"] == jill]
    assert (made, game.count(jill, "oak_log")) == (["done"], 1)


def test_a_player_is_told_of_each_order_that_a_kick_or_a_crash_has_cut_short(game, model):
    ada, bob = game.spawn("Ada", "Bob", profile={"model": model.spec})
    with visitor(game, "Boss", ada) as boss:
        game.api.put(f"/v1/roles/{boss.name}", json={"role": "operator"}).raise_for_status()
        boss.say(f"{ada} !stay(600)")
        eventually(lambda: game.agent(ada)["action"] == "!stay")
        game.rcon(f"kick {ada}")
        assert "stay(600)" in boss.hears(ada, "I was disconnected during your order")["text"]

        model.replies = [f'!followPlayer("{boss.name}", 3)', "Right behind you."]
        boss.say(f"{ada}, follow me")
        boss.hears(ada, "Right behind you.")
        game.give(bob, sand=64, coal=9)
        game.fill((6, 0, 0), (6, 0, 0), "furnace")
        boss.say(f'{bob} !task("60 glass")')
        eventually(lambda: game.has_block(6, 0, 0, "furnace[lit=true]"))
        game.stack.kill("runtime")
        game.stack.start("runtime")
        assert "follow me" in boss.hears(ada, "I was restarted during your order")["text"]
        boss.hears(bob, "your task goes on")
        game.command(bob, "!stop")
        boss.hears(bob, "Your task has ended as interrupted")
        assert sum("your order" in line["text"] for line in boss.heard()) == 2
