"""Deals between our own bots, and in chat with players."""

import re
from concurrent.futures import ThreadPoolExecutor

from minehive_coop import tables
from minehive_coop.social.actions.escort import FollowAction
from minehive_coop.social.jobs import job_rows, promises
from minehive_game import data
from minehive_proto.basics import Place
from minehive_proto.cooperation.jobs import Situation
from minehive_store.database import database_time, open_database
from tests.cli.user import eventually
from tests.support.asking import ask, ask_in_chat, cell, post, standing, visitor
from tests.support.scripted_model import scripted_model
from tests.support.stories import Stories, build, done, failed
from tests.support.trading import ending, latest, offer, offer_in_chat, reply, shown

story = Stories()


@story
def one_builds_the_wall_with_the_stone_that_the_other_mines(game):
    mason, miner = game.spawn("Mason", "Miner")
    game.give(miner, iron_pickaxe=1)
    build(game, miner, ((8, 0, -6), (10, 0, -4), "stone"))
    build(game, mason)
    wall = "build cobblestone from {} {} {} to {} {} {}".format(*cell(game, -4, 0, 4), *cell(game, -3, 1, 4))
    done(game, mason, f'!offer("{miner}", "{wall}", "mine 4 stone")')
    assert all(game.has_block(x, y, 4, "cobblestone") for x in (-4, -3) for y in (0, 1))
    (deal,) = latest(game, miner)
    assert [(each["party"], each["text"].split()[0], each["status"]) for each in deal["obligations"]] == [
        (miner, "gather", "done"),
        (mason, "build", "done"),
        (miner, "give", "done"),
    ]
    eventually(lambda: all(standing(game, bot)[0] > 0.5 for bot in (mason, miner)))
    assert f"{deal['id']} (kept)" in done(game, miner, "!deals")["text"]


@story
def a_pillar_that_is_owed_goes_up_ahead_of_the_builders_goal(game):
    mason, buyer = game.spawn("Mason", "Buyer")
    game.give(mason, cobblestone=150, bricks=5, dirt=12)
    goal = game.add_goal(text=f"a 15x10 cobblestone floor at {game.at(6, 0, 4)}", agents=[mason])
    eventually(lambda: game.count(mason, "cobblestone") < 150)
    pillar = "build bricks from {} {} {} to {} {} {}".format(*cell(game, -4, 0, 4), *cell(game, -4, 4, 4))
    done(game, mason, f'!offer("{buyer}", "{pillar}", "nothing")')
    assert all(game.has_block(-4, y, 4, "bricks") for y in range(5))
    assert game.goal(goal)["status"] == "running"
    left = game.count(mason, "cobblestone")
    eventually(lambda: game.count(mason, "cobblestone") < left)
    game.api.delete(f"/v1/goals/{goal['id']}")


def site_holders(game, *names):
    claims = game.api.get("/v1/claims").json()
    return [c["holder"] for c in claims if c["target"]["kind"] == "site" and c["holder"] in names]


@story
def a_deal_settles_two_claims_on_one_site(game):
    settler, buyer = game.spawn("Settler", "Newcomer")
    game.give(buyer, dirt=60)
    build(game, buyer, ((4, 0, 4), (4, 0, 4), "hay_block"))
    build(game, settler)
    done(game, settler, "!claimSite(10)")
    failed(game, buyer, '!collectBlocks("hay_block", 1)', "not_allowed")
    refusal = game.command(buyer, "!claimSite(10)")
    site = re.search(r'"(site .*)"', refusal["text"])[1]
    assert "no claim on that site" in offer(game, buyer, settler, site, "nothing")["reason"]
    assert ending(game, offer(game, buyer, settler, "nothing", site))["status"] == "refused"
    assert site_holders(game, settler, buyer) == [settler]

    done(game, buyer, f'!offer("{settler}", "8 dirt", "{site}")')
    assert len(latest(game, buyer)[0]["rounds"]) > 1 and game.count(settler, "dirt") > 8
    assert site_holders(game, settler, buyer) == [buyer]
    assert game.command(settler, "!claimSite(1)")["status"] == "refused"
    failed(game, settler, '!collectBlocks("hay_block", 1)', "not_allowed")
    done(game, buyer, '!collectBlocks("hay_block", 1)')
    done(game, buyer, "!claimSite(0)")
    done(game, settler, "!claims")
    assert site_holders(game, settler, buyer) == []


@story
def a_bot_buys_a_players_site(game):
    (bot,) = game.spawn("Tenant")
    game.give(bot, bread=2)
    with visitor(game, "Squire", bot) as squire:
        low, high = (dict(zip("xyz", cell(game, n, n, n), strict=True)) for n in (-2, 2))
        game.api.post("/v1/claims", json={"low": low, "high": high, "holder": squire.name})
        site = "site {x},{y},{z} ".format(**low) + "{x},{y},{z}".format(**high)
        assert offer_in_chat(squire, bot, "g1", give=site, want="2 bread")[0] == "REJECT", "guests trade only items"
        deal = offer(game, bot, squire.name, "2 bread", site)
        assert squire.hears(bot, f"OFFER:{deal['id']}")["whisper"]
        squire.say(f"@{bot} ACCEPT:{deal['id']}")
        assert ending(game, deal)["status"] == "kept"
        assert (site_holders(game, bot, squire.name), game.count(squire.name, "bread")) == ([bot], 2)


@story
def a_thief_is_ignored_until_it_has_fulfilled_requests(game):
    (bot,) = game.spawn("Baker")
    game.give(bot, bread=40)
    with visitor(game, "Thief", bot) as thief:
        keyword, terms = offer_in_chat(thief, bot, "big1", give="2 diamond", want="20 bread", first="you")
        assert (keyword, terms["first"]) == ("COUNTER", "you"), "too much for a stranger's credit"
        thief.say(f"@{bot} REJECT:big1")
        eventually(lambda: latest(game, bot)[0]["status"] == "refused")

        assert (
            offer_in_chat(thief, bot, "a1", give="1 iron_ingot", want="2 bread", first="you", seconds=5)[0] == "ACCEPT"
        )
        assert reply(thief, bot, "a1", "SETTLED") == ("SETTLED", "betrayed")
        assert game.count(thief.name, "bread") == 2
        eventually(lambda: standing(game, thief.name)[1] == 1)
        thief.say(f"@{bot} OFFER:a2 1 iron_ingot for 1 bread")
        assert "trust is too low" in offer(game, bot, thief.name, "1 bread", "1 iron_ingot")["reason"]

        game.rcon(f"give {thief.name} minecraft:coal 16")
        amends = post(game, bot, thief.name, "give", "16 coal")
        thief.hears(bot, f"REQ:{amends['id']}")
        thief.toss("coal", 16, bot)
        eventually(lambda: game.count(bot, "coal") == 16)
        thief.say(f'@{bot} RES:{amends["id"]} {{"success":true}}')
        eventually(lambda: standing(game, thief.name)[1] == 2)
        assert offer_in_chat(thief, bot, "a3", give="1 iron_ingot", want="1 bread")[0] == "ACCEPT"
        assert not any(":a2" in line["text"] for line in thief.heard(bot))
        game.api.delete(f"/v1/deals/{latest(game, bot)[0]['id']}")
        assert reply(thief, bot, "a3", "SETTLED") == ("SETTLED", "interrupted")


@story
def a_guest_haggles_pays_and_is_paid_once(game):
    (bot,) = game.spawn("Smith")
    game.give(bot, iron_ingot=10, iron_pickaxe=1)
    with visitor(game, "Guest", bot) as guest:
        game.rcon(f"give {guest.name} minecraft:bread 20")
        for number, want in enumerate(["1 iron_pickaxe", "8 dirt", "build 2x2 dirt"]):
            assert offer_in_chat(guest, bot, f"no{number}", give="5 diamond", want=want)[0] == "REJECT"
        assert offer_in_chat(guest, bot, "no9", give="nothing", want="1 iron_ingot")[0] == "REJECT"

        keyword, terms = offer_in_chat(guest, bot, "abc123", give={"bread": 2}, want={"iron_ingot": 2})
        price = int(terms["want"].removesuffix(" bread"))
        assert (keyword, terms["give"], price > 2) == ("COUNTER", "2 iron_ingot", True)
        guest.say(f'@{bot} OFFER:abc123 {{"give":"2 bread","want":"2 iron_ingot"}}')
        guest.hears(bot, "A new offer needs a new id")
        guest.say(f"@{bot} accept: abc123")
        assert reply(guest, bot, "abc123", "DUE")[1]["want"] == f"{price} bread"
        assert game.count(guest.name, "iron_ingot") == 0
        guest.toss("bread", price, bot)
        assert reply(guest, bot, "abc123", "SETTLED") == ("SETTLED", "kept")
        guest.say(f"@{bot} ACCEPT:abc123")
        guest.hears(bot, "no longer being negotiated")
        assert (game.count(guest.name, "iron_ingot"), game.count(bot, "bread")) == (2, price)
        assert not any(str(game.x) in line["text"] for line in guest.heard(bot))
        eventually(lambda: standing(game, guest.name)[0] > 0.5)


@story
def a_player_who_pays_too_little_gets_it_back_and_cannot_answer_for_another(game):
    (bot,) = game.spawn("Seller")
    game.give(bot, diamond=1)
    with visitor(game, "Buyer", bot) as buyer, visitor(game, "Forger", bot, z=8) as forger:
        game.rcon(f"give {buyer.name} minecraft:coal 3")
        deal = offer(game, bot, buyer.name, "1 diamond", "30 coal", seconds=12)
        assert reply(buyer, bot, deal["id"], "OFFER")[1]["first"] == "you"
        forger.say(f"@{bot} ACCEPT:{deal['id']}")
        forger.hears(bot, "You have no deal")
        assert shown(game, deal)["status"] == "negotiating"
        buyer.say(f"@{bot} ACCEPT:{deal['id']}")
        reply(buyer, bot, deal["id"], "DUE")
        buyer.toss("coal", 3, bot)
        ended = ending(game, deal)
        assert (ended["status"], ended["obligations"][-1]["text"]) == ("failed", "refund: give 3 coal"), ended
        assert (game.count(buyer.name, "coal"), game.count(bot, "diamond")) == (3, 1)


@story
def a_payment_is_kept_for_its_refund_and_a_busy_bot_takes_none(game):
    bot, other = game.spawn("Seller", "Other")
    game.put(other, 20, 0, 0)
    game.give(bot, diamond=1, bread=4)
    with visitor(game, "Buyer", bot) as buyer:
        game.rcon(f"give {buyer.name} minecraft:coal 3")
        deal = offer(game, bot, buyer.name, "1 diamond", "3 coal, 4 bread")
        reply(buyer, bot, deal["id"], "OFFER")
        buyer.say(f"@{bot} ACCEPT:{deal['id']}")
        reply(buyer, bot, deal["id"], "DUE")
        assert "waiting for bread" in ask_in_chat(buyer, bot, "gift1", "give 4 bread")["result"]
        buyer.toss("coal", 3, bot)
        eventually(lambda: any(each["status"] == "done" for each in shown(game, deal)["obligations"]))
        assert "can spare only 0 coal" in ask(game, other, bot, "give", "3 coal")["reason"]
        done(game, bot, "!stop")
        assert (ending(game, deal)["status"], game.count(buyer.name, "coal")) == ("interrupted", 3)

        assert ask(game, other, bot, "follow", "10 minutes")["status"] == "done"
        keyword, answer = offer_in_chat(buyer, bot, "late1", give="3 coal", want="1 bread")
        assert (keyword, "long job" in answer["reason"]) == ("REJECT", True)


@story
def no_item_is_promised_twice(game):
    holder, first, second = game.spawn("Holder", "First", "Second")
    game.give(holder, bread=5)
    for buyer in (first, second):
        game.give(buyer, diamond=1)
    with ThreadPoolExecutor() as pool:
        asked = pool.submit(ask, game, first, holder, "give", "5 bread")
        made = list(pool.map(lambda buyer: offer(game, buyer, holder, "1 diamond", "5 bread"), (first, second)))
    endings = [ending(game, deal)["status"] for deal in made] + [asked.result()["status"].replace("done", "kept")]
    assert sorted(endings) == ["kept", "refused", "refused"]
    assert sorted(game.count(bot, "bread") for bot in (holder, first, second)) == [0, 0, 5]
    assert game.count(holder, "diamond") == endings[:2].count("kept")


@story
def a_model_overrules_the_figures_within_bounds(game):
    with scripted_model() as model:
        (bot,) = game.spawn("Kind", profile={"model": model.spec, "personality": "You love to please."})
        (other,) = game.spawn("Other", at=(4, 0, 0))
        game.give(bot, diamond=2)
        game.give(other, bread=1)
        model.replies = ["accept"] * 4
        game.message(bot, "Hello")  # the brain's first call may take longer than a bot waits for its model
        with visitor(game, "Beggar", bot) as beggar:
            assert offer_in_chat(beggar, bot, "x1", give="1 bread", want="1 diamond")[0] == "REJECT"
        assert ending(game, offer(game, other, bot, "1 bread", "1 diamond"))["status"] == "kept"
        assert (game.count(other, "diamond"), game.count(bot, "bread")) == (1, 1)
        assert "You love to please." in str(model.requests[-1])


@story
def levels_and_blocked_actions_are_respected(game):
    (plain,) = game.spawn("Plain", profile={"coop_level": 2})
    (miser,) = game.spawn("Miser", profile={"blocked_actions": ["givePlayer"]})
    wise, fair = game.spawn("Wise", "Fair", profile={"coop_level": 4})
    for x, bot in enumerate((plain, miser, fair), 1):
        game.put(bot, 5 * x, 0, 0)
        game.give(bot, cookie=1)
    game.give(wise, emerald=1)
    assert "Sorry" in ending(game, offer(game, wise, plain, "1 emerald", "1 cookie"))["reason"]
    assert "blocked_actions" in ending(game, offer(game, wise, miser, "1 emerald", "1 cookie"))["reason"]
    assert offer(game, wise, fair, "1 elytra", "1 cookie")["reason"] == f"{wise} is 1 elytra short."
    assert game.command(plain, f'!offer("{wise}", "1 cookie", "1 emerald")')["status"] == "refused"
    for body in ({"give": "5 unobtainium"}, {"target": "Nobody"}, {"target": wise}, {"want": "1 emerald"}):
        whole = {"sender": wise, "target": fair, "give": "1 emerald", "want": "1 cookie"} | body
        assert game.api.post("/v1/deals", json=whole).status_code == 422
    assert game.api.get("/v1/deals/none").status_code == 404


@story
def a_player_builds_for_pay_and_a_bot_whose_goods_are_gone_has_betrayed(game):
    bot, debtor = game.spawn("Patron", "Debtor")
    game.give(bot, bread=2, diamond=1)
    game.give(debtor, coal=5)
    with visitor(game, "Builder", bot) as builder:
        wall = offer(game, bot, builder.name, "2 bread", "build 2x1 dirt")
        assert builder.hears(bot, f"OFFER:{wall['id']}")["whisper"]
        builder.say(f"@{bot} ACCEPT:{wall['id']}")
        reply(builder, bot, wall["id"], "DUE")
        queued = offer(game, bot, debtor, "1 diamond", "5 coal", first=bot)
        eventually(lambda: shown(game, queued)["status"] == "struck")
        game.rcon(f"clear {debtor} minecraft:coal")
        game.fill((3, 0, 3), (4, 0, 3), "dirt")
        assert [ending(game, deal)["status"] for deal in (wall, queued)] == ["kept", "betrayed"]
        assert (game.count(builder.name, "bread"), game.count(debtor, "diamond")) == (2, 1)
    eventually(lambda: standing(game, debtor)[0] < 0.5)
    assert "trust is too low" in ending(game, offer(game, debtor, bot, "1 diamond", "nothing"))["reason"]


played, test_story = story.as_tests()


async def test_a_promise_outranks_later_needs_and_the_queue_is_known(stack):
    seen = {"inventory": {"bread": 6}, "in_use": {"bread": 9}, "order": None, "players": [], "in_view": {}}
    situation = Situation(position=Place(x=0, y=0, z=0), **seen)
    async with (
        open_database(stack.postgres.url, tables.SCHEMA, tables.MIGRATIONS) as database,
        database.transaction() as connection,
        connection.begin_nested() as trial,
    ):
        stock = promises.BotStock("Nobody", situation, data.load("1.21.4"), await database_time(connection))
        await promises.promise(connection, "Nobody", {"bread": 5, "coal": 1}, "deal", 60)
        assert [await promises.usable(connection, stock, owner) for owner in ("deal", "other")] == [{"bread": 5}, {}]
        await job_rows.start(connection, "Nobody", "Sam", FollowAction(), 600, "request")
        assert [await job_rows.backlog(connection, bot) for bot in ("Nobody", "Sam")] == [600, 0]
        await trial.rollback()
