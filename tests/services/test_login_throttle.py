import pytest

from tests.cli.user import eventually
from tests.support.game import Game
from tests.support.throttle import throttled


@pytest.mark.long
def test_ten_bots_on_two_runtimes_get_past_a_login_throttle(own_stack):
    stack = own_stack
    stack.start_world()
    stack.start("gateway")
    stack.start_nats()
    stack.start_postgres()
    with throttled(stack.server) as (relay, verdicts):
        for name in ("runtime", "runtime-2"):
            stack.start("runtime", name, MINEHIVE_SERVER=f"localhost:{relay.port}")
        stack.wait_until_ready("/v1/runtimes")
        eventually(lambda: len(stack.api.get("/v1/runtimes").json()) == 2)
        for number in range(10):
            stack.api.post("/v1/agents", json={"name": f"Bot{number}"}).raise_for_status()
        eventually(lambda: len(Game(stack).players()) == 10, 180)
    assert [len(runtime["agents"]) for runtime in stack.api.get("/v1/runtimes").json()] == [5, 5]
    assert verdicts.count(True) == 10
    assert 0 < verdicts.count(False) < 12
