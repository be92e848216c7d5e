"""A step whose fate is in doubt is looked into before it is repeated."""

import re

from tests.cli.user import eventually
from tests.support.asking import visitor
from tests.support.game import GROUND
from tests.support.stories import Stories, build

story = Stories()
played, test_story = story.as_tests()


def is_at(game, goal, kind):
    return any((step["kind"], step["status"]) == (kind, "running") for step in game.goal(goal)["plan"]["steps"])


@story
def a_kick_in_mid_toss_doubles_nothing_and_claims_nothing_unseen(game):
    (ada,) = game.spawn("Ada")
    game.give(ada, diamond=20)
    with visitor(game, "Steve", ada) as steve:
        goal = game.add_goal(items={"diamond": 10}, player=steve.name, agents=[ada])
        eventually(lambda: game.count(ada, "diamond") < 20)
        game.rcon(f"kick {ada}")
        ended = game.ending(goal)
        assert (game.count(steve.name, "diamond"), game.count(ada, "diamond")) == (10, 10), ended
    if ended["status"] == "done":  # the bot saw the pick-up, just before the kick or once it was back
        assert (ended["achieved"], ended["unknown"]) == ({"diamond": 10}, {})
    else:
        assert (ended["achieved"], ended["missing"], ended["unknown"]) == ({}, {}, {"diamond": 10})
        assert f"unknown whether 10 diamond from {ada} reached {steve.name}" in ended["reason"]


@story
def a_kick_on_the_way_only_delays_a_delivery(game):
    (ada,) = game.spawn("Ada")
    game.give(ada, diamond=20)
    with visitor(game, "Steve", ada) as steve:
        game.put(ada, -30, 0, 0)
        goal = game.add_goal(items={"diamond": 10}, player=steve.name, agents=[ada])
        eventually(lambda: game.agent(ada)["action"])
        game.rcon(f"kick {ada}")
        ended = game.ending(goal)
        assert (ended["status"], ended["unknown"], game.count(steve.name, "diamond")) == ("done", {}, 10), ended


@story
def a_delivery_that_is_cancelled_on_the_way_is_known_to_be_missing(game):
    (ada,) = game.spawn("Ada")
    game.give(ada, diamond=10)
    with visitor(game, "Steve", ada) as steve:
        game.put(ada, -40, 0, 0)
        goal = game.add_goal(items={"diamond": 10}, player=steve.name, agents=[ada])
        eventually(lambda: game.agent(ada)["action"])
        game.api.delete(f"/v1/goals/{goal['id']}")
        eventually(lambda: game.goal(goal)["missing"] == {"diamond": 10})
        assert (game.goal(goal)["unknown"], game.goal(goal)["reason"]) == ({}, "The goal was cancelled.")


def test_a_runtime_that_dies_between_a_store_and_its_report_fills_the_chest_once(game):
    def stored():
        return sum(map(int, re.findall(r"[Cc]ount: (\d+)", game.rcon(f"data get block {game.at(25, 0, 0)} Items"))))

    (ada,) = game.spawn("Ada")
    game.give(ada, diamond=20)
    build(game, ada, ((25, 0, 0), (25, 0, 0), "chest"))
    goal = game.add_goal(items={"diamond": 10}, chest={"x": game.x + 25, "y": GROUND, "z": game.z}, agents=[ada])
    eventually(lambda: is_at(game, goal, "store") and game.agent(ada)["action"])
    game.stack.kill("coop")
    eventually(stored)
    game.stack.kill("runtime")
    for service in ("runtime", "coop"):
        game.stack.start(service, **game.stack.settings)
    game.stack.wait_until_ready()
    ended = game.ending(goal)
    assert (ended["status"], ended["achieved"], stored(), game.count(ada, "diamond")) == (
        "done",
        {"diamond": 10},
        10,
        10,
    )
    assert [step["kind"] for step in ended["plan"]["steps"]][-2:] == ["store", "recount"]
