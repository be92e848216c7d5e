"""A goal that cannot go on says what it waits for, and does not go on in another world."""

import pytest

from tests.cli.user import eventually
from tests.support.game import Game


@pytest.mark.long
def test_a_goal_waits_for_its_absent_bot_but_does_not_follow_it_into_another_world(own_stack):
    stack, game = own_stack, Game(own_stack)
    stack.start_world()
    for service in ("gateway", "coop", "runtime"):
        stack.start(service)
    stack.start_nats()
    stack.start_postgres()
    stack.wait_until_ready("/v1/goals")
    (ada,) = game.spawn("Ada")
    stack.stop("runtime")
    eventually(lambda: game.agent(ada)["state"] != "online")
    goal = game.add_goal(items={"dirt": 2})
    eventually(lambda: game.goal(goal)["reason"].startswith(f"Waiting for {ada} to join"))
    stack.start("runtime")
    working = eventually(lambda: (now := game.goal(goal))["plan"]["steps"] and now)
    assert "Waiting" not in working["reason"]
    assert game.ending(goal)["status"] == "done"

    building = game.add_goal(text=f"a 9 by 9 dirt hut at {game.at(6, 0, 6)}")
    eventually(lambda: any(step["kind"] == "collect" for step in game.goal(building)["plan"]["steps"]))
    stack.stop("world")
    stack.start_world(seed=2)
    ended = game.ending(building)
    assert ended["status"] == "interrupted" and "another world" in ended["reason"]
