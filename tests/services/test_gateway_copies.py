"""What two gateways and a brain must agree on: sessions, and messages far over NATS's usual size."""

import json
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from tests.services.test_stored_data import sql
from tests.support.stack import TOKEN, Stack


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    with Stack(tmp_path_factory.mktemp("gateways")) as stack:
        port = stack.ports.take(None, "")
        stack.start("gateway")
        stack.start("gateway", "gateway-2", MINEHIVE_PORT=str(port))
        stack.start("brain")
        stack.start_nats()
        stack.start_postgres()
        stack.second = stack.enter_context(
            httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=60, trust_env=False)
        )
        stack.wait_until_ready("/v1/usage")
        stack.wait_until_ready(f"http://127.0.0.1:{port}/healthz")
        stack.api.post("/v1/agents", json={"name": "Ada"}).raise_for_status()
        yield stack


def new_code(stack):
    return stack.api.post("/v1/sign-ins").json()["code"]


def use(client, code):
    return client.post("/dashboard/sign-in", headers={"Sign-In-Code": code})


def new_session(stack):
    return {"Authorization": f"Bearer {use(stack.second, new_code(stack)).json()['token']}"}


def test_a_link_works_once_at_any_gateway_and_gives_only_a_session(stack):
    code = new_code(stack)
    with ThreadPoolExecutor(6) as pool:
        answers = list(pool.map(use, [stack.api, stack.second] * 3, [code] * 6))
    [session] = [answer.json()["token"] for answer in answers if answer.status_code != 401]
    assert TOKEN not in session and use(stack.api, session).status_code == 401
    assert stack.second.post("/v1/sign-ins", headers={"Authorization": f"Bearer {session}"}).status_code == 403
    assert stack.second.get("/v1/agents", headers={"Authorization": f"Bearer {new_code(stack)}"}).status_code == 401

    late = new_code(stack)
    sql(stack, "-c", "update gateway.sign_ins set expires_at = now()")
    assert use(stack.api, late).status_code == 401
    assert stack.second.get("/v1/agents", headers={"Authorization": f"Bearer {session}"}).status_code == 401


def test_signing_out_ends_the_session_and_its_streams_at_every_gateway(stack):
    leaving, staying = new_session(stack), new_session(stack)
    with stack.second.stream("GET", "/v1/events?recent=1", headers=leaving) as stream:
        lines = stream.iter_lines()
        assert next(lines)
        assert stack.api.post("/v1/sign-outs", headers=leaving).status_code == 204
        list(lines)  # which would never end
    stack.stop("gateway")
    stack.start("gateway")
    stack.wait_until_ready("/healthz")
    for client in (stack.api, stack.second):
        assert [client.get("/v1/agents", headers=each).status_code for each in (leaving, staying)] == [401, 200]


@pytest.mark.parametrize(("letter", "length"), [("a", 600), ("ж", 600), ("\U0001f41d", 600), ("蜂", 4000)])
def test_a_memory_within_the_limits_is_stored_and_read(stack, letter, length):
    facts = [str(number).ljust(length, letter) for number in range(2000)]
    memory = {"summary": letter * 4000, "facts": facts, "turns": [{"role": "user", "content": letter * 50_000}] * 5}
    assert stack.api.put("/v1/agents/Ada/memory", content=json.dumps(memory)).status_code == 200
    is_whole = stack.api.get("/v1/agents/Ada/memory").json() == memory
    assert is_whole


def test_the_largest_blueprint_and_profile_are_taken_however_they_are_written(stack):
    rows = [["polished_blackstone_bricks"] * 9 + ["air"] * 55] * 64
    blueprint = {"levels": [{"coordinates": [0, y, 0], "placement": rows} for y in range(16)]}
    rules = json.dumps({"blocked_actions": [], "blueprint": blueprint}, indent=4)
    assert stack.api.put("/v1/agents/Ada/task", content=rules).status_code == 200

    def put_profile(prompts):
        examples = [[{"role": "user", "content": "ж" * 50_000}]] * prompts
        return stack.api.put("/v1/agents/Ada/profile", content=json.dumps({"conversation_examples": examples}))

    assert put_profile(5).status_code == 200
    assert "larger than 512 KiB" in put_profile(6).json()["detail"]
