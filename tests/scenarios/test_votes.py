"""A swarm of its own, since a vote is put to every level-5 bot and its result moves them all."""

import asyncio
from pathlib import Path

import asyncpg
import pytest

from tests.cli.user import eventually
from tests.support.conduct import conduct, explained, observe
from tests.support.game import GROUND, Game
from tests.support.player import Player
from tests.support.scripted_model import scripted_model
from tests.support.stack import Stack

POLICIES = {"MINEHIVE_POLICIES": str(Path(__file__).parents[2] / "examples" / "policies.py")}


@pytest.fixture(scope="module")
def swarm(tmp_path_factory):
    with Stack(tmp_path_factory.mktemp("votes")) as stack, scripted_model() as model:
        stack.start_all(MINEHIVE_OWNERS="Owner1")
        game = Game(stack)
        assert "COOP_LEVEL=5" in game.api.post("/v1/votes", json={"topic": "hive"}).json()["detail"]
        game.ada, game.bob = game.spawn("Ada", "Bob", profile={"coop_level": 5})
        (game.cat,) = game.spawn(
            "Cat", profile={"coop_level": 5, "model": model.spec, "blocked_actions": ["!callVote"]}
        )
        (game.old,) = game.spawn("Old", profile={"coop_level": 3})
        game.put(game.cat, 20, 0, 0)
        game.put(game.old, 20, 0, -4)
        game.model, game.owner, game.guest = model, Player(stack, "Owner1"), Player(stack, "Guest1")
        yield game
        game.owner.leave()
        game.guest.leave()


def call(game, **body):
    answer = game.api.post("/v1/votes", json={"seconds": 600} | body)
    assert answer.status_code == 202, answer.text
    return answer.json()["id"]


def when(game, id, holds):
    return eventually(lambda: "id" in (vote := game.api.get(f"/v1/votes/{id}").json()) and holds(vote) and vote)


def ending(game, id):
    return when(game, id, lambda vote: vote["status"] != "open")


def close_now(game, id):
    """Brings the deadline forward, so that no test races against it."""

    async def change():
        connection = await asyncpg.connect(game.stack.postgres.url)
        due = "jsonb_set(vote::jsonb, '{deadline}', to_jsonb(now()))::json"
        await connection.execute(f"update coop.votes set vote = {due} where id = $1", id)
        await connection.close()

    asyncio.run(change())


def counted(game, id, ballots):
    when(game, id, lambda vote: len(vote["ballots"]) == ballots)
    close_now(game, id)
    return ending(game, id)


def choices(vote):
    return {ballot["voter"]: (ballot["option"], ballot["ground"]) for ballot in vote["ballots"]}


def test_the_wall_stands_at_the_site_that_most_bots_are_near(swarm):
    game = swarm
    game.give(game.bob, cobblestone=3)
    game.model.replies.append("I have no opinion.")
    far, near = (f"{game.x + x},{GROUND},{game.z + 4}" for x in (20, 2))
    id = call(game, topic="site", options=[far, near], build="wall 3x1 cobblestone")
    game.guest.hears(game.ada, f"POLL:{id} site")
    game.guest.say(f"@{game.ada} BALLOT:{id} 1")
    game.guest.hears(game.ada, f"NOTED:{id} 1")
    eventually(lambda: game.model.requests)
    vote = counted(game, id, 4)
    assert choices(vote) == {
        game.ada: (near, "observation"),
        game.bob: (near, "observation"),
        game.cat: (far, "observation"),  # whose model names no option
        "Guest1": (far, "word"),
    }
    assert (vote["totals"], vote["winner"]) == ({far: 0.15, near: 0.2}, near)
    assert '"winner":"site 2"' in game.guest.hears(game.ada, f"TALLY:{id} done")["text"]
    assert not any(site in line["text"] for line in game.guest.heard() for site in (far, near))
    when(game, id, lambda vote: vote["job_progress"].startswith("done"))
    assert all(game.has_block(x, 0, 4, "cobblestone") for x in (2, 3, 4))
    assert game.count(game.bob, "cobblestone") == 0


def test_a_vote_whose_building_fails_ends_as_failed(swarm):
    game = swarm
    game.give(game.bob, glass=1)
    game.model.replies.append("I have no opinion.")
    asked = len(game.model.requests)
    for x in (2, 30):
        game.fill((x, 0, 8), (x, 0, 8), "stone")
    id = call(game, topic="site", options=[f"{game.x + x},{GROUND},{game.z + 8}" for x in (2, 30)], build="1x1 glass")
    eventually(lambda: len(game.model.requests) > asked)
    counted(game, id, 3)
    told = game.guest.hears(game.ada, f"JOB:{id}")["text"]
    assert '"success":false' in told and "only plants" in told and f"{GROUND}, " not in told
    ended = game.events(until=lambda event: event["type"] == "vote.ended" and event["data"]["vote"] == id)[-1]["data"]
    listed = next(vote for vote in game.api.get("/v1/votes").json() if vote["id"] == id)
    assert all(each["status"] == "failed" and "only plants" in each["reason"] for each in (ended, listed))


def test_an_idle_bot_builds_before_a_nearer_one_with_an_order(swarm):
    game = swarm
    game.put(game.ada, 0, 0, -6)
    game.put(game.bob, 8, 0, -6)
    for bot in (game.ada, game.bob):
        game.give(bot, dirt=1)
    game.model.replies.append("I have no opinion.")
    game.owner.say(f"{game.ada} !stay(600)")
    eventually(lambda: "stay" in game.command(game.bob, "!claims")["text"])
    asked = len(game.model.requests)
    id = call(game, topic="site", options=[f"{game.x + x},{GROUND},-8" for x in (2, -30)], build="wall 1x1 dirt")
    eventually(lambda: len(game.model.requests) > asked)
    assert f"{game.bob} builds" in counted(game, id, 3)["reason"]
    when(game, id, lambda vote: vote["job_progress"].startswith("done"))
    game.command(game.ada, "!stop")


def test_a_trusted_bots_model_carries_a_goal_once_across_a_restart(swarm):
    game, stack = swarm, swarm.stack
    asyncio.run(observe(stack, *(conduct(game.cat, bot, "kept", coal=16) for bot in (game.ada, game.bob))))
    explained(stack, game.cat, 2)
    for bot in (game.ada, game.cat):
        game.give(bot, oak_log=1)
    game.model.replies.append("4 stick, since tools need them.")
    game.owner.say(f"@{game.ada} VOTE:goal 600s 4 oak planks | 4 sticks | 1 elytra")
    id = game.owner.hears(game.ada, " goal 600s")["text"].partition("POLL:")[2][:6]
    when(game, id, lambda vote: len(vote["ballots"]) == 3 and choices(vote)[game.cat][1] == "model")
    stack.kill("coop")
    close_now(game, id)
    stack.start("coop")
    stack.start("coop", "coop-2")
    vote = ending(game, id)
    assert choices(vote) == {
        game.ada: ("4 oak_planks", "observation"),
        game.bob: (None, "observation"),
        game.cat: ("4 stick", "model"),
    }
    assert "I see no way to 1 elytra" in game.model.requests[-1]["messages"][-1]["content"]
    assert vote["totals"]["4 stick"] > 4 * vote["totals"]["4 oak_planks"] > 0
    goal = game.ending({"id": vote["goal"]})
    assert (goal["status"], game.count(goal["holder"], "stick")) == ("done", 4)
    events = game.events(until=lambda event: event["type"] == "vote.ended" and event["data"]["vote"] == id)
    assert events[-1]["data"]["status"] == "done"
    called = next(index for index, event in enumerate(events) if event["data"].get("vote") == id)
    assert [event["type"] for event in events[called:]].count("goal.accepted") == 1
    assert sum(event["type"] == "vote.ended" and event["data"]["vote"] == id for event in events) == 1
    assert "0.67 (2 kept)" in game.command(game.old, f'!trust("{game.cat.upper()}")')["text"]
    assert f"{game.cat} 0.67" in game.command(game.old, "!trust")["text"]
    stack.stop("coop-2")


def test_who_may_call_and_who_may_vote(swarm):
    game = swarm
    game.guest.say(f"@{game.bob} VOTE:hive")
    game.guest.hears(game.bob, "is a guest")
    game.owner.say(f"@{game.old} VOTE:hive")
    game.owner.hears(game.old, "votes need level 5")
    game.owner.say(f"@{game.cat} VOTE:hive")
    game.owner.hears(game.cat, "blocked_actions")
    assert game.command(game.old, '!callVote("hive")')["status"] == "refused"
    for body, words in (
        ({"topic": "goal", "options": ["1 stick", "a stick"]}, "two different"),
        ({"topic": "goal", "options": ["1 stick", "1 stik"]}, "stick"),
        ({"topic": "site", "options": ["1 2 3", "4 5 6"], "build": "a castle"}, "a block and a size"),
    ):
        answer = game.api.post("/v1/votes", json=body)
        assert answer.status_code == 422
        assert words in answer.json()["detail"]

    game.model.replies += ["I have no opinion."] * 4
    id = game.command(game.ada, '!callVote("hive")')["data"]["id"]
    assert game.api.post("/v1/votes", json={"topic": "hive"}).status_code == 409
    assert game.command(game.bob, f'!castBallot("{id}", 2)')["text"] == "Voted for off."
    assert f"{id} on the hive: It is open" in game.command(game.bob, "!votes")["text"]
    assert game.api.delete(f"/v1/votes/{id}").json()["status"] == "interrupted"
    assert "has closed" in game.command(game.ada, f'!castBallot("{id}", "on")')["text"]
    assert game.api.get("/v1/hive").json() == {"enabled": False}

    assert ending(game, call(game, topic="hive", options=["off", "on"], seconds=6))["winner"] == "on"
    assert game.api.get("/v1/hive").json() == {"enabled": True}


def test_the_example_policies_rule_in_the_real_services(swarm):
    game, stack = swarm, swarm.stack
    for service in ("coop", "reputation"):
        stack.stop(service)
        stack.start(service, **POLICIES)
    stack.wait_until_ready()
    asyncio.run(observe(stack, conduct("Rogue", game.ada, "betrayed")))
    assert explained(stack, "Rogue", 1)["shut_out"]

    game.give(game.bob, oak_log=1, diamond=1)
    goal = call(game, topic="goal", options=["4 oak_planks", "4 stick"])
    assert choices(when(game, goal, lambda vote: game.bob in choices(vote)))[game.bob] == ("4 stick", "policy")
    game.api.delete(f"/v1/votes/{goal}")

    game.api.put("/v1/hive", json={"enabled": True})
    hive = call(game, topic="hive")
    game.owner.say(f"@{game.ada} ballot: {hive.upper()} Off")
    vote = counted(game, hive, 4)
    assert vote["totals"]["on"] > vote["totals"]["off"]
    assert (vote["winner"], game.api.get("/v1/hive").json()["enabled"]) == ("off", False)

    game.give(game.ada, diamond_block=1)
    offer = {"sender": game.ada, "target": game.bob, "give": "1 diamond_block", "want": "1 diamond"}
    deal = game.api.post("/v1/deals", json=offer).raise_for_status().json()["id"]
    eventually(lambda: "I never part with diamonds" in game.api.get(f"/v1/deals/{deal}").json()["reason"])


def test_a_private_chair_whispers_and_a_site_vote_outlasts_an_outage(swarm):
    game, stack = swarm, swarm.stack
    game.stop_all()
    (shy,) = game.spawn("Shy", profile={"coop_level": 5, "only_chat_with": ["Owner1"]})
    game.give(shy, dirt=1)
    sites = [f"{game.x + x},{GROUND},-3" for x in (2, 30)]
    id = call(game, topic="site", options=sites, build="wall 1x1 dirt")
    game.owner.hears(shy, f"POLL:{id} site")
    when(game, id, lambda vote: vote["ballots"])
    stack.stop("runtime")
    close_now(game, id)
    stack.start("runtime")
    assert ending(game, id)["job"]
    game.owner.hears(shy, f"TALLY:{id} done")

    game.stop_all()
    (mute,) = game.spawn("Mute", profile={"coop_level": 5, "chat_ingame": False})
    game.owner.say(f"@{mute} VOTE:hive 600s")
    id = game.owner.hears(mute, "POLL:")["text"].partition("POLL:")[2][:6]
    game.api.delete(f"/v1/votes/{id}")
    game.owner.hears(mute, f"TALLY:{id} interrupted")
    assert not game.guest.heard(shy) and not game.guest.heard(mute)
