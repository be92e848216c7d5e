"""What a user sees of rate limits and budgets, in a swarm of its own since a budget is the whole swarm's."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.cli.user import eventually
from tests.support.game import Game

RETRY_SECONDS = 4


@pytest.mark.long
def test_a_bot_sits_out_a_rate_limit_and_its_endless_goal_stops_at_the_budget(own_stack, model):
    own_stack.start_all(MINEHIVE_DAILY_BUDGET="0.05", MINEHIVE_MODEL_PRICES="script=0/1000")
    game = Game(own_stack)
    (ada,) = game.spawn("Ada", profile={"model": model.spec, "max_messages": 100})
    assert "litellm" not in str(own_stack.process("brain").memory_maps())

    asked = []

    def noting(reply):
        return lambda _: asked.append(time.monotonic()) or reply

    model.replies = [noting((429, "Slow down", {"Retry-After": RETRY_SECONDS})), noting("Hello.")]
    with ThreadPoolExecutor() as pool:
        answer = pool.submit(game.message, ada, "hi")
        eventually(lambda: "rate limited" in game.agent(ada)["waiting"])
        assert answer.result().json()["text"] == "Hello."
    assert asked[1] - asked[0] >= RETRY_SECONDS

    model.replies = [f'!rememberHere("place{number}")' for number in range(50)]
    game.command(ada, '!goal("name places for ever")')
    game.events(until=lambda event: event["type"] == "agent.goal_ended" and "MINEHIVE_DAILY_BUDGET" in str(event))
    usage = game.api.get("/v1/usage", params={"days": 1}).json()
    assert (len(model.requests), usage["total"]["dollars"], list(usage["agents"])) == (6, 0.05, [ada])
    assert sum(spend["calls"] for spend in usage["goals"].values()) == 4
    assert "MINEHIVE_DAILY_BUDGET" in game.message(ada, "hi").json()["detail"]
    assert game.api.get("/v1/usage", params={"days": 0}).status_code == 422
