"""The bots' side of tools, with made-up parts on a virtual clock."""

import asyncio
from datetime import UTC, datetime

from minehive_proto.agents.command_text import commands_in
from minehive_proto.agents.messages import Caller
from minehive_proto.faults import Fault
from minehive_proto.tools.calls import LoggedCall, Tool
from minehive_runtime.body_link.safe_lines import is_sendable
from minehive_runtime.commands.tools.listing import listing, matching
from minehive_runtime.speech.chat_queue import BURST, SECONDS_PER_LINE, ChatQueue
from minehive_runtime.tools.watchers import SECONDS_PER_WHISPER, CallAnnouncer
from minehive_service.background import Tasks
from minehive_service.quick_tool_list import PATIENCE_SECONDS, QuickToolList
from tests.support.many_tools import many_tools
from tests.support.virtual_time import run_virtually

TOOLS = [Tool(provider="extras", modifies=False, role="guest", **tool) for tool in many_tools()]


def now():
    return asyncio.get_running_loop().time()


def test_a_frozen_registry_is_waited_for_once_and_a_missing_one_never():
    class Registry:
        state, tools = "well", TOOLS[:1]

        async def all(self):
            if self.state == "frozen":
                await asyncio.sleep(2)
                raise Fault("timeout", "No answer.")
            if self.state == "gone":
                raise Fault("unavailable", "Not running.")
            return self.tools

    async def story():
        registry = Registry()
        shelf = QuickToolList(registry)

        async def waits(state):
            registry.state, waited = state, 0
            for _ in range(20):
                began = now()
                assert await shelf.tools() == TOOLS[:1]
                waited += now() - began
                await asyncio.sleep(1)
            return waited

        assert [await waits(state) for state in ("well", "frozen", "gone", "well")] == [0, PATIENCE_SECONDS, 0, 0]
        registry.tools = TOOLS
        assert await shelf.tools() == TOOLS

    run_virtually(story())


def test_a_flood_of_calls_is_told_in_few_lines_that_count_them_all():
    told = []

    async def whisper(text):
        told.append((now(), text))
        return 2

    def call(tool):
        facts = {"id": "1", "at": datetime.now(UTC), "provider": "p", "modifies": True, "status": "done", "seconds": 0}
        sam = Caller(name="Sam", role="operator")
        return LoggedCall(tool=tool, caller=sam, agent="Ada", arguments='{"key": "secret"}', text="secret", **facts)

    async def story():
        crier = CallAnnouncer(Tasks())
        for tool in ["first", *(f"tool_{number}" for number in range(100)), "again", "again"]:
            crier.add(call(tool), whisper)
            await asyncio.sleep(0.01)
        await asyncio.sleep(60)
        crier.add(call("last"), whisper)
        await asyncio.sleep(60)

    run_virtually(story())
    (_, first), (later, digest), (_, last) = told
    assert (first, last) == tuple(f"[tools] Sam ran {tool} through Ada (done)" for tool in ("first", "last"))
    assert later == 2 * SECONDS_PER_WHISPER and len(digest) < 230
    assert "again through Ada (done) 2 times" in digest and digest.endswith(f"and {100 - digest.count('tool_')} more")


def test_a_server_command_keeps_the_pace_and_has_the_chat_to_itself():
    async def story():
        queue, sent = ChatQueue(), []
        queue.add(["hi"] * (BURST + 1))

        async def command():
            async with queue.line_of_its_own():
                sent.append((now(), "/list"))
                await asyncio.sleep(3)

        running = asyncio.create_task(command())
        while not running.done() or len(queue):
            sent += [(now(), line) for line in queue.due(now())]
            await asyncio.sleep(0.05)
        return sent[BURST:]

    (at, command), (after, speech) = run_virtually(story())
    assert (command, speech) == ("/list", "hi") and at >= SECONDS_PER_LINE and after >= at + 3


def test_a_command_that_would_get_the_bot_kicked_is_not_sendable():
    assert is_sendable("a" * 256)
    assert not any(map(is_sendable, ["a" * 257, "\N{GRINNING FACE}" * 129, "say §c", "say a\nop b"]))


def test_tools_are_listed_briefly_and_found_by_words():
    assert listing(matching(TOOLS, "NPCs")) == 'npc_reload("zone") from extras: "Reloads the NPCs of a zone"'
    assert [tool.name for tool in matching(TOOLS, "unlock a jail")] == ["jail_unlock"]
    assert matching(TOOLS, "extras") == matching(TOOLS, " ") == TOOLS and not matching(TOOLS, "zebra")
    everything = listing(TOOLS)
    assert everything.startswith("From extras: warp_create, ") and len(everything) < 768
    assert [found.name for found in commands_in(everything)] == ["tools"]
