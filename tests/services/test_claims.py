"""Claims between two runtimes, a player and the operator."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.cli.user import eventually
from tests.support.game import GROUND, Game
from tests.support.player import Player
from tests.support.stack import Stack
from tests.support.stories import build, done, failed


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    with Stack(tmp_path_factory.mktemp("claims")) as stack:
        stack.start_world()
        stack.start("gateway", MINEHIVE_OWNERS="Owner1")
        stack.start("coop")
        for name in ("one", "two"):
            stack.start("runtime", name, MINEHIVE_RUNTIME_CAPACITY="1")
        stack.start_nats()
        stack.start_postgres()
        stack.wait_until_ready("/v1/claims")
        game = Game(stack)
        game.bots = game.spawn("Ada", "Bob")
        yield game


def claims(game, holder):
    listed = game.api.get("/v1/claims").raise_for_status().json()
    return [claim for claim in listed if claim["holder"] == holder]


def traffic(game):
    return [line["form"] for line in game.api.get("/v1/vocabulary?recent=200").json()["recent"]]


def cell(game, x, y, z):
    return game.at(x, y, z).replace(" ", ",")


def test_a_bot_leaves_alone_the_block_that_one_on_another_runtime_is_digging(game):
    ada, bob = game.bots
    build(game, bob, ((2, 0, 2), (2, 0, 2), "obsidian"), ((4, 0, -9), (4, 0, -9), "obsidian"))
    for bot in game.bots:
        game.give(bot, diamond_pickaxe=1)
    with ThreadPoolExecutor() as pool:
        digging = [pool.submit(game.command, ada, '!collectBlocks("obsidian", 1)')]
        eventually(lambda: len(claims(game, ada)) == 2)
        told = done(game, bob, "!claims")["text"]
        digging.append(pool.submit(game.command, bob, '!collectBlocks("obsidian", 1)'))
        eventually(lambda: f"CLAIM:obsidian {cell(game, 4, 0, -9)}" in traffic(game))
        assert game.has_block(2, 0, 2, "obsidian")
        for bot in game.bots:
            game.command(bot, "!stop")
    assert told == f"{ada}: collectBlocks; claims obsidian {cell(game, 2, 0, 2)}."
    eventually(lambda: not claims(game, ada) and not claims(game, bob))
    eventually(lambda: {"INTENT:idle", f"RELEASE:obsidian {cell(game, 2, 0, 2)}"} <= set(traffic(game)))


def test_players_claim_in_chat_and_guests_learn_nothing(game):
    ada = game.bots[0]
    owner, guest = Player(game.stack, "Owner1"), Player(game.stack, "Stranger")
    try:
        owner.say(f"CLAIM:oak_log {cell(game, 9, 0, 9)}")
        eventually(lambda: claims(game, "Owner1"))
        guest.say(f"CLAIM:oak_log {cell(game, 9, 0, 9)}")
        guest.say(f"claim: oak_log {game.at(8, 0, 9)} 9999s")
        guest.say(f"@{ada} CLAIM:site 0,0,0 9,9,9")
        guest.hears(ada, "only operators claim sites")
        assert [claim["guest"] for claim in eventually(lambda: claims(game, "Stranger"))] == [True]
        guest.say(f"{ada} !claims")
        guest.hears(ada, "Nobody has")
        assert len(guest.heard(ada)) == 2

        done(game, ada, "!claimSite(2)")
        owner.say(f"CLAIM:site {cell(game, -20, 0, -20)} {cell(game, 20, 0, 20)}")
        owner.hears(ada, f"by {ada}")
        done(game, ada, "!claimSite(0)")
        owner.say("INTENT:chop oak_log")
        eventually(lambda: "Owner1: chop oak_log; claims oak_log" in done(game, ada, "!claims")["text"])
        owner.say("RELEASE:all")
        eventually(lambda: not claims(game, "Owner1") and not claims(game, ada))
    finally:
        owner.leave()
        guest.leave()


def test_a_site_outlasts_the_broker_and_bots_work_on_without_it(game):
    ada, bob = game.bots
    low, high = ({"x": game.x + x, "y": GROUND + y, "z": z} for x, y, z in ((-9, -5, 5), (-5, 5, 9)))
    build(game, ada, ((-7, 0, 7), (-7, 0, 7), "hay_block"), ((-3, 0, -3), (-3, 0, -3), "melon"))
    site = game.api.post("/v1/claims", json={"low": low, "high": high}).raise_for_status().json()
    first = site
    site = game.api.post("/v1/claims", json={"low": low, "high": high, "seconds": 900}).json()
    assert site["id"] == first["id"] and site["expires_at"] > first["expires_at"]
    assert game.api.post("/v1/claims", json={"low": high, "high": high, "holder": bob}).status_code == 409
    done(game, ada, "!claimSite(1)")  # whose verdict comes with the news of the other site
    (own,) = (claim for claim in claims(game, ada) if claim["target"]["kind"] == "site")
    assert game.command(ada, "!claimSite(20)")["status"] == "refused"
    assert own["id"] in [claim["id"] for claim in claims(game, ada)]
    done(game, ada, "!claimSite(0)")
    events = game.events(until=lambda event: event["data"].get("id") == own["id"])
    assert sum(event["type"] == "claim.made" and event["data"]["holder"] == site["holder"] for event in events) == 1

    game.stack.kill("coop")
    refusal = failed(game, ada, '!collectBlocks("hay_block", 1)', "not_allowed")
    assert "site that the operator has claimed" in refusal["text"]
    done(game, ada, '!collectBlocks("melon", 1)')
    game.stack.start("coop")
    game.stack.wait_until_ready("/v1/claims")

    assert claims(game, "the operator") == [site]
    assert game.api.delete(f"/v1/claims/{site['id']}").status_code == 204
    assert game.api.delete(f"/v1/claims/{site['id']}").status_code == 404
    eventually(lambda: game.command(ada, '!collectBlocks("hay_block", 1)')["status"] == "done")


def test_a_claim_ends_with_its_runtime(game):
    ada, bob = game.bots
    done(game, ada, "!claimSite(40)")
    assert game.command(bob, "!claimSite(1)")["status"] == "refused"
    assert game.api.delete(f"/v1/claims/{claims(game, ada)[0]['id']}").status_code == 409
    for runtime in ("one", "two"):
        game.stack.kill(runtime)
    assert claims(game, ada)
    eventually(lambda: not claims(game, ada))
