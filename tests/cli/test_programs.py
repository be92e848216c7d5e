"""Other programs beside one `minehive up`: the examples, the manual's scripts, an MCP client and MCP servers."""

import asyncio
import json
import re
import subprocess
import sys
from contextlib import ExitStack
from types import SimpleNamespace

import httpx
import psutil
import pytest
from mcp import Client, StdioServerParameters

from minehive_proto.basics import Address
from tests.cli.user import COMMAND, eventually, free_ports, is_alive
from tests.support.manual import ROOT, code_blocks
from tests.support.player import Player

NOTES = str(ROOT / "tests" / "support" / "notes_server.py")
MODEL_KEY = "key-of-a-model"


class Desk(ExitStack):
    def __init__(self, user):
        super().__init__()
        self.user = user

    def connect(self, url):
        self.token = (self.user.home / "token").read_text()
        headers = {"Authorization": f"Bearer {self.token}"}
        self.api = self.enter_context(httpx.Client(base_url=url, headers=headers, timeout=120, trust_env=False))

    def start(self, *arguments, **settings):
        process = subprocess.Popen(
            [sys.executable, *map(str, arguments)],
            env=self.user.environment | settings,
            cwd=self.user.folder,
            stdout=subprocess.PIPE,
            text=True,
        )
        self.enter_context(process)
        self.callback(process.terminate)
        return process

    def run(self, *arguments, **settings):
        process = self.start(*arguments, **settings)
        printed = process.stdout.read()
        assert process.wait() == 0
        return printed

    def tools(self):
        listed = eventually(lambda: (answer := self.api.get("/v1/tools")).is_success and answer)
        return {tool["name"]: tool for tool in listed.json()}

    def call(self, name, agent=None, **arguments):
        """As soon as the tool is there."""
        path, body = f"/v1/tools/{name}/calls", {"arguments": arguments, "agent": agent}
        answer = eventually(
            lambda: (tried := self.api.post(path, json=body)).status_code not in (404, 503, 504) and tried
        )
        return answer.raise_for_status().json()

    def console(self, command):
        return self.call("server_command", command=command)["text"]


@pytest.mark.timeout(600)
async def test_programs_work_with_a_swarm(user, programs):
    [port] = free_ports(1)
    servers = json.loads(code_blocks("mcp.md", "json")[1])["mcpServers"]
    servers["notes"] |= {"command": sys.executable, "args": [NOTES]}
    servers["wiki"] |= {"url": f"http://127.0.0.1:{port}/mcp"}
    for name, server in servers.items():
        (user.folder / f"{name}.json").write_text(json.dumps({"mcpServers": {name: server}}))
    (user.home / "world").mkdir(parents=True)
    flat = {"format": 1, "seed": "1", "flat": True, "age": 0, "operators": [], "items": [], "difficulty": "peaceful"}
    (user.home / "world" / "world.json").write_text(json.dumps(flat))  # `up` would pick a seed at random
    desktop = StdioServerParameters(command=COMMAND[0], args=[*COMMAND[1:], "mcp"], env=user.environment)

    with Desk(user) as desk:
        shop = desk.start("-c", code_blocks("client.md", "python")[2])  # it waits for the swarm
        wiki = desk.start(NOTES, port)
        async with Client(desktop, mode="legacy") as client:
            assert "spawn" in [tool.name for tool in (await client.list_tools()).tools]
            assert "minehive up" in (await client.call_tool("list")).content[0].text

            keys = {"NOTES_KEY": "key-of-notes", "SOME_PROVIDER_API_KEY": MODEL_KEY}
            up = user.start("up", "--bots", 0, "--port", 0, "--settings", "notes.json", **keys)
            desk.connect(up.wait_for(r"API: (\S+)")[1])
            user.start("mcp", "--offer", "wiki.json", WIKI_KEY="key-of-wiki")
            assert desk.call("price", item="bread", count=3)["text"] == "6"
            assert "price" in [tool.name for tool in (await client.list_tools()).tools]
            assert (await client.call_tool("price", {"item": "cake"})).content[0].text == "5"
            shop.kill()

            the_manuals_scripts_run(desk)
            assert (await client.call_tool("look", {"name": "Ada"})).content[1].mime_type == "image/png"
        the_npc_examples_work(desk)
        mcp_servers_are_providers(desk)
        a_guest_gets_only_what_is_opened_to_guests(desk, up, programs)
        notes = mcp_servers_come_back(desk, wiki, port)

    up.process.terminate()
    assert await asyncio.to_thread(up.process.wait) == 0
    assert not is_alive(notes)
    logs = "".join(path.read_text() for path in (user.home / "logs").rglob("mcp-*.log"))
    assert "Traceback" not in logs
    assert "key-of" not in logs + up.output


def the_manuals_scripts_run(desk):
    goal, events, _, holds = code_blocks("client.md", "python")
    assert desk.run("-c", goal) == "done {'dirt': 6}\n"
    held = "".join(desk.console(f"clear {bot} dirt 0") for bot in ("Ada", "Ben", "Cleo"))
    assert max(map(int, re.findall(r"Found (\d+)", held))) >= 6
    settings = {"MINEHIVE_URL": str(desk.api.base_url).rstrip("/"), "MINEHIVE_TOKEN": desk.token}
    mcp = desk.start("-c", *code_blocks("mcp.md", "python"), **settings)
    assert desk.run("-c", events).endswith("goal.ended\n")
    assert desk.run("-c", holds) == "No, the operator.\n"
    assert mcp.stdout.read().startswith("done image/png In the middle")


def the_npc_examples_work(desk):
    desk.start(ROOT / "examples" / "npc_list.py")
    assert "npc_reload is stored" in desk.run(ROOT / "examples" / "npc_reload.py")
    x, y, z = (int(value) for value in desk.api.get("/v1/agents/Ada").json()["position"].values())
    for zone, height in (("market", y + 12), ("harbour", y + 40)):
        desk.console(f"setblock {x} {height - 1} {z} stone")
        desk.console(f'summon villager {x} {height} {z} {{Tags:["{zone}"],Health:5f,NoAI:1b}}')
    place = f"villager at {x + 0.5}, {y + 12}.0, {z + 0.5}"
    eventually(lambda: desk.call("npc_list", "Ada")["text"] == place)
    assert desk.call("npc_list")["error"]

    assert not desk.call("npc_reload", zone="market")["error"]
    eventually(lambda: desk.console("data get entity @e[tag=market,limit=1] Health").endswith(" 20.0f"))
    assert desk.console("data get entity @e[tag=harbour,limit=1] Health").endswith(" 5.0f")


def mcp_servers_are_providers(desk):
    eventually(lambda: {"notes_surroundings", "wiki_surroundings"} <= desk.tools().keys())
    told = {name: (tool["provider"], tool["role"], tool["modifies"]) for name, tool in desk.tools().items()}
    assert told["notes_read_note"] == ("mcp.notes", "operator", False)
    assert told["notes_erase_all"] == ("mcp.notes", "admin", True)
    assert told["wiki_erase_all"] == ("mcp.wiki", "guest", True)
    assert len(desk.call("wiki_sketch")["images"]) == 1
    assert desk.call("notes_read_note", size=2_000_000)["error"]
    assert desk.call("notes_read_note", size=3)["text"] == "nnn"

    notes, wiki = (json.loads(desk.call(f"{name}_surroundings")["text"]) for name in ("notes", "wiki"))
    assert notes["environment"]["NOTES_KEY"] == "key-of-notes"
    assert not [name for name in notes["environment"] if name.startswith("MINEHIVE")]
    assert wiki["headers"]["authorization"] == "Bearer key-of-wiki"
    for secret in (desk.token, MODEL_KEY):
        assert secret not in json.dumps([notes, wiki])


def a_guest_gets_only_what_is_opened_to_guests(desk, up, programs):
    desk.api.put("/v1/roles/Visitor", json={"role": "guest"}).raise_for_status()
    server = Address.parse(up.wait_for(r"Practice world: (\S+)")[1])
    visitor = Player(SimpleNamespace(programs=programs, server=server), "Visitor")
    desk.callback(visitor.leave)
    visitor.say("/msg Ben !notes_erase_all")
    visitor.hears("Ben", "admin")
    visitor.say("/msg Ben !wiki_erase_all")
    visitor.hears("Ben", "Erased.")
    calls = desk.api.get("/v1/tool-calls", params={"caller": "Visitor"}).json()
    assert [call["tool"] for call in calls if call["status"] != "refused"] == ["wiki_erase_all"]


def mcp_servers_come_back(desk, wiki, port):
    wiki.kill()
    first = json.loads(desk.call("notes_surroundings")["text"])["pid"]
    assert desk.call("notes_crash")["error"]
    eventually(lambda: "notes_crash" not in desk.tools())
    eventually(lambda: "wiki_sketch" not in desk.tools())
    desk.start(NOTES, port)
    second = json.loads(desk.call("notes_surroundings")["text"])["pid"]
    assert second != first
    assert desk.call("wiki_read_note", size=1)["text"] == "n"
    return psutil.Process(second)
