"""Two registries and a gateway on real NATS and Postgres, with providers on real sockets."""

import base64
import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import psutil
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect as open_socket

from minehive_proto.agents.messages import Caller
from minehive_proto.tools.calls import CALL_TOOL, MAX_IMAGE_BYTES, MAX_REPLY_CHARACTERS, ToolRequest
from minehive_service.bus import connect
from minehive_service.tool_list_copy import ToolListCopy
from tests.cli.user import eventually
from tests.support.game import Game
from tests.support.provider import PNG, provider, socket_url
from tests.support.stack import TOKEN, Stack

DECLARED = {"MINEHIVE_TOOLS": json.dumps([{"name": "daytime", "description": "Day.", "command": "time set day"}])}
RELOAD = {
    "provider": "npcs",
    "name": "npc_reload",
    "description": "Reloads the NPCs of a zone",
    "command": "npcs reload {zone}",
    "arguments": {"zone": "Zone id"},
    "as_caller": False,
}
COUNTING = {"type": "object", "properties": {"count": {"type": "integer"}}, "required": ["count"]}
LONE_PROVIDER = """
import json, sys
from websockets.sync.client import connect
with connect(sys.argv[1], additional_headers={"Authorization": "Bearer " + sys.argv[2]}, proxy=None) as socket:
    socket.send(json.dumps({"type": "register", "name": "frozen_tool", "description": "Freezes."}))
    list(socket)
"""


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    with Stack(tmp_path_factory.mktemp("tools")) as stack:
        stack.start("gateway")
        stack.start("tools", **DECLARED)
        stack.start("tools", "tools-2", **DECLARED)
        stack.start_nats()
        stack.start_postgres()
        stack.wait_until_ready("/v1/tools")
        yield stack


@pytest.fixture
def calling(stack):
    """Begins a call, and gives a function that waits for its reply."""
    with ThreadPoolExecutor() as threads:

        def begin(tool, **arguments):
            answer = threads.submit(call, stack, tool, **arguments)
            return lambda: answer.result().raise_for_status().json()

        yield begin


def call(stack, tool, **arguments):
    return stack.api.post(f"/v1/tools/{tool}/calls", json={"arguments": arguments})


def listed(stack):
    return {tool["name"]: tool for tool in stack.api.get("/v1/tools").raise_for_status().json()}


def logged(stack, tool):
    return stack.api.get("/v1/tool-calls", params={"tool": tool}).raise_for_status().json()[::-1]


@contextmanager
def frozen(process):
    process.suspend()
    try:
        yield
    finally:
        process.resume()


def test_a_name_belongs_to_one_provider(stack):
    def add(**changes):
        return stack.api.post("/v1/tools", json=RELOAD | changes)

    assert add().status_code == 201
    assert add(description="Anew").status_code == 201
    tool = listed(stack)["npc_reload"]
    assert (tool["provider"], tool["description"], tool["role"]) == ("npcs", "Anew", "admin")
    for taken in ({"provider": "other"}, {"name": "npcreload"}, {"name": "daytime"}):
        assert add(**taken).status_code == 409, taken
    for built_in in ("server_command", "stop", "collect_blocks", "tools"):
        assert "built-in" in add(name=built_in).json()["detail"]
    for wrong in ({"name": "Npc"}, {"provider": "minehive"}, {"role": "guest"}, {"arguments": {}}, {"command": "a\nb"}):
        assert add(**wrong).status_code == 422, wrong
    with provider(stack, "other") as other:
        assert "belongs to the provider npcs" in other.register("npc_reload")["text"]
        assert not other.register("go_to_player")["ok"]
        assert not other.ask("unregister", name="npc_reload")["ok"]
        other.offer("others_own")
        assert other.ask("unregister", name="others_own")["ok"]
        assert "others_own" not in listed(stack)

    reply = call(stack, "npc_reload", zone="spawn").json()
    assert reply["error"] and "MINEHIVE_RCON" in reply["text"]
    for nothing in (None, {}, {"arguments": None}):
        assert stack.api.post("/v1/tools/daytime/calls", json=nothing).json()["text"] == reply["text"]
    assert stack.api.delete("/v1/tools/daytime").status_code == 409
    assert stack.api.delete("/v1/tools/npc_reload?provider=other").status_code == 409
    assert [stack.api.delete("/v1/tools/npc_reload").status_code for _ in range(2)] == [204, 404]
    assert call(stack, "npc_reload", zone="spawn").status_code == 404


def test_an_absent_providers_names_wait_for_it(stack):
    def take(name):
        return stack.api.post("/v1/tools", json=RELOAD | {"name": name})

    with provider(stack, "bank") as bank:
        for name in ("bank_pay", "bank_old", "bank_withdrawn"):
            bank.offer(name)
        assert bank.ask("unregister", name="bank_withdrawn")["ok"]
    eventually(lambda: "bank_pay" not in listed(stack))
    assert "until its provider, bank, is back" in call(stack, "bank_pay").json()["detail"]
    with provider(stack, "other") as other:
        assert "kept for the provider bank" in other.register("bankpay")["text"]
    assert [take(name).status_code for name in ("bank_pay", "bank_old", "bank_withdrawn")] == [409, 409, 201]
    assert stack.api.delete("/v1/tools/bank_old?provider=other").status_code == 409
    assert [stack.api.delete("/v1/tools/bank_old").status_code, take("bank_old").status_code] == [204, 201]
    with provider(stack, "bank") as bank:
        bank.offer("bank_pay")
        assert bank.ask("unregister", name="bank_pay")["ok"]
    assert take("bank_pay").status_code == 201


def test_guests_get_only_the_tools_that_are_opened_to_them(stack):
    with provider(stack, "files") as files:
        files.offer("file_read", modifies=False)
        files.offer("file_count", modifies=False, role="guest")
        assert [listed(stack)[name]["role"] for name in ("file_read", "file_count")] == ["operator", "guest"]


def test_a_provider_token_opens_the_socket_alone_until_it_is_revoked(stack):
    made, spare = (stack.api.post("/v1/providers", json={"name": "shop"}).json() for _ in range(2))
    headers = {"Authorization": f"Bearer {made['token']}"}
    for path in ("/v1/tools", "/v1/agents", "/v1/providers", "/v1/events", "/mcp", "/metrics"):
        assert stack.api.get(path, headers=headers).status_code == 401

    def status_of(url, token):
        with pytest.raises(InvalidStatus) as refused:
            open_socket(url, additional_headers={"Authorization": f"Bearer {token}"}, proxy=None)
        return refused.value.response.status_code

    url = socket_url(stack.api_port)
    assert [status_of(url, token) for token in ("wrong", "mhp_wrong", TOKEN)] == [401, 401, 422]
    assert status_of(f"{url}?name=settings", TOKEN) == 422
    assert status_of(url.replace("provider-socket", "agents"), made["token"]) == 403
    with provider(stack, "someone_else", made["token"]) as shop:
        assert shop.name == "shop"
        shop.offer("shop_prices")
        [entry] = [each for each in stack.api.get("/v1/providers").json() if each["name"] == "shop"]
        assert (entry["connections"], entry["tools"], len(entry["tokens"])) == (1, 1, 2)
        assert stack.api.delete(f"/v1/providers/shop?token_id={made['id']}").status_code == 204
        assert "shop_prices" not in listed(stack)
        with pytest.raises(ConnectionClosed) as closed:
            shop.next("call")
        assert closed.value.rcvd.code == 1008
    assert status_of(url, made["token"]) == 401
    with provider(stack, token=spare["token"]) as shop:
        shop.offer("shop_prices")
    assert all(spare["token"] not in stack.log(name) for name in ("gateway", "tools", "tools-2"))


async def test_calls_are_checked_answered_logged_and_announced(stack, calling):
    with provider(stack, "counter") as counter:
        counter.offer("count_up", parameters=COUNTING)
        wrong = call(stack, "count_up", count="3")
        assert wrong.status_code == 422 and "count: '3' is not of type 'integer'" in wrong.json()["detail"]
        assert "64 KiB" in call(stack, "count_up", count=1, more="x" * 70_000).json()["detail"]
        async with connect(stack.nats.url, "test") as bus:
            guest = Caller(name="Stranger", role="guest")
            refused = await bus.call(CALL_TOOL, ToolRequest(tool="count_up", caller=guest, arguments={"count": 1}))
        assert refused.status == "refused"

        reply = calling("count_up", count=3)
        asked = counter.next("call")  # the first to get through
        assert (asked["arguments"], asked["caller"]["role"], asked["agent"]) == ({"count": 3}, "admin", None)
        counter.reply(asked, "1 2 3", images=[PNG])
        assert reply() == {"text": "1 2 3", "error": False, "status": "done", "images": [PNG]}
        reply = calling("count_up", count=-1)
        counter.reply(counter.next("call"), "Not downwards", error=True)
        assert reply()["error"]
        assert "only while" in counter.ask("command", call=asked["id"], text="!stats", agent="Ada")["text"]

    calls = logged(stack, "count_up")
    assert [each["status"] for each in calls] == ["refused", "refused", "refused", "done", "failed"]
    assert (calls[2]["caller"], calls[3]["arguments"]) == ({"name": "Stranger", "role": "guest"}, '{"count": 3}')
    older = stack.api.get("/v1/tool-calls", params={"before": calls[3]["id"], "limit": 1}).json()
    assert older == [calls[2]] == stack.api.get("/v1/tool-calls?caller=stranger").json()
    events = Game(stack).events(
        lambda event: (event["type"], event["data"].get("tool")) == ("tool.removed", "count_up")
    )
    kinds = [event["type"] for event in events if event["data"].get("tool") == "count_up"]
    assert kinds == ["tool.added", "tool.called", "tool.called", "tool.removed"]


def test_a_provider_that_misbehaves_costs_one_call_each_time(stack, calling):
    largest = base64.b64encode(base64.b64decode(PNG).ljust(MAX_IMAGE_BYTES)).decode()
    with provider(stack, "wild") as wild:
        wild.offer("patient", seconds=200)
        wild.offer("hasty", seconds=2)
        wild.offer("other", seconds=200)
        bystander = calling("patient")
        waiting = wild.next("call")

        assert call(stack, "hasty").json()["status"] == "timed_out"
        wild.reply(wild.next("cancel"), "too late")
        gateway = stack.process("gateway")
        before = gateway.memory_info().rss
        reply = calling("other")
        start = json.dumps({"type": "reply", "id": wild.next("call", tool="other")["id"], "text": ""})[:-2]
        # In fragments, since making it in one piece could keep this process from answering pings.
        wild.socket.send([start, *["x" * 1_000_000] * 100, '"}'])
        assert "larger than 2 MiB" in reply()["text"]
        for bad, why in (
            ({"text": "x" * 3_000_000}, "larger than 2 MiB"),
            ({"text": "x" * (MAX_REPLY_CHARACTERS + 1)}, "at most 16000"),
            ({"text": ["a list"]}, "valid string"),
            ({"images": ["bm90IGEgcGljdHVyZQ=="]}, "not a PNG"),
            ({"images": [largest, PNG]}, "640 KiB"),
        ):
            reply = calling("other")
            wild.reply(wild.next("call", tool="other"), **bad)
            assert reply()["error"] and why in reply()["text"]
        assert gateway.memory_info().rss < before + 50_000_000
        for nonsense in ("", "[" * 100_000, "[1]", '{"type": "dance"}', b"\xff\xfe"):
            wild.socket.send(nonsense)
            assert not wild.next("result", id=None)["ok"]

        wild.reply(waiting, "\x01" * MAX_REPLY_CHARACTERS, images=[largest])
        assert bystander()["images"] == [largest]
        reply = calling("patient")
        wild.next("call", tool="patient")
        wild.socket.close_socket()
        assert "left before it answered" in reply()["text"]
    eventually(lambda: "patient" not in listed(stack))


def test_a_hostile_schema_is_refused_or_costs_one_call(stack, calling):
    deep = {}
    for _ in range(30):
        deep = {"not": deep}
    with provider(stack, "sly") as sly:
        for schema, why in (
            ({"properties": {"a": {"$ref": f"http://127.0.0.1:{stack.api_port}/healthz"}}}, "leaves the schema"),
            ({"properties": {"a": {"$ref": "#/$defs/none"}}}, "leads nowhere"),
            ({"$ref": "#"}, "circle"),
            ({"properties": {"a": {"type": "text"}}}, "properties.a.type"),
            ({"type": "string"}, "one object"),
            ({"description": "x" * 20_000}, "16 KiB"),
            (deep, "nested"),
        ):
            assert why in sly.register("sly_tool", parameters=schema)["text"]
        word = {"$defs": {"word": {"pattern": "^(a+)+$"}}, "properties": {"a": {"$ref": "#/$defs/word"}}}
        sly.offer("sly_tool", parameters=word)
        assert "too costly" in call(stack, "sly_tool", a="a" * 60 + "!").json()["detail"]
        reply = calling("sly_tool", a="aaa")
        sly.reply(sly.next("call"), "fine")
        assert reply()["text"] == "fine"


def test_a_second_copy_of_a_provider_takes_over_and_hands_back(stack, calling):
    with provider(stack, "twins") as first:
        first.offer("twin_tool", description="The first")
        with provider(stack, "twins") as second:
            second.offer("twin_tool", description="The second")
            assert listed(stack)["twin_tool"]["description"] == "The second"
        eventually(lambda: listed(stack)["twin_tool"]["description"] == "The first")
        reply = calling("twin_tool")
        first.reply(first.next("call"), "still here")
        assert reply()["text"] == "still here"


async def test_tools_go_when_their_provider_or_its_gateway_freezes(stack, calling):
    port = stack.ports.take(None, "")
    stack.start("gateway", "gateway-2", MINEHIVE_PORT=str(port))
    stack.wait_until_ready(f"http://127.0.0.1:{port}/healthz")
    with (
        subprocess.Popen([sys.executable, "-c", LONE_PROVIDER, socket_url(stack.api_port, "lone"), TOKEN]) as lone,
        provider(stack, "remote", port=port) as remote,
        provider(stack, "steady") as steady,
    ):
        try:
            steady.offer("steady_tool")
            remote.offer("remote_tool", seconds=200)
            eventually(lambda: "frozen_tool" in listed(stack))
            reply = calling("remote_tool")
            remote.next("call")
            psutil.Process(lone.pid).suspend()
            with frozen(stack.process("gateway-2")):
                assert "left before it answered" in reply()["text"]
                eventually(lambda: not {"frozen_tool", "remote_tool"} & listed(stack).keys())
        finally:
            lone.kill()
        assert "steady_tool" in listed(stack)
        with pytest.raises(ConnectionClosed):
            remote.next("call")
    with provider(stack, "remote", port=port) as remote:
        remote.offer("remote_tool")
        assert "remote_tool" in listed(stack)
    stack.stop("gateway-2")


async def test_two_registries_agree_on_more_tools_than_one_message_holds(stack):
    with ThreadPoolExecutor() as threads:
        rivals = [RELOAD | {"name": "contested", "provider": f"rival{n}"} for n in range(6)]
        answers = threads.map(lambda rival: stack.api.post("/v1/tools", json=rival).status_code, rivals)
        assert sorted(answers) == [201] + [409] * 5
    with provider(stack, "bulk") as bulk:
        large = {"description": "x" * 16_000}
        sent = [bulk.send("register", name=f"bulk_{n}", description="Big.", parameters=large) for n in range(80)]
        assert all(bulk.next("result", id=each)["ok"] for each in sent)
        async with connect(stack.nats.url, "test") as bus:
            shelf = ToolListCopy(bus)
            tools = await shelf.all()
            assert sum(tool.provider == "bulk" for tool in tools) == 80
            assert all([await shelf.all() is tools for _ in range(10)])
            for copy in ("tools", "tools-2"):
                assert await ToolListCopy(bus).all() == tools
                stack.stop(copy)
    assert stack.api.get("/v1/tools").status_code == 503

    stack.start("tools")  # with other settings
    stack.wait_until_ready("/v1/tools")
    assert "contested" in listed(stack) and "daytime" not in listed(stack)
    assert all("Traceback" not in stack.log(name) for name in ("gateway", "tools", "tools-2"))
