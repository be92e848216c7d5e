"""The Python client, and providers made with it, on a real swarm."""

import asyncio
import threading
from contextlib import aclosing, asynccontextmanager, suppress

import pytest

from minehive import (
    Conflict,
    InvalidRequest,
    NotFound,
    Provider,
    Swarm,
    ToolCall,
    ToolReply,
    Unauthorized,
    Unavailable,
)
from tests.cli.user import eventually, free_ports
from tests.support.game import GROUND
from tests.support.stack import TOKEN

PNG = b"\x89PNG\r\n\x1a\n"


@pytest.fixture
def url(stack):
    return str(stack.api.base_url)


@pytest.fixture
async def swarm(url):
    async with Swarm(url, TOKEN) as swarm:
        yield swarm


async def until(condition):
    async with asyncio.timeout(120):
        while not (found := await condition()):
            await asyncio.sleep(0.1)
    return found


async def offered(swarm, provider):
    return {tool.name for tool in await swarm.tools() if tool.provider == provider}


@asynccontextmanager
async def cable(port):
    """A way to the gateway, and a function that cuts every connection over it."""
    ends = []

    async def pump(reader, writer):
        with suppress(OSError):
            while data := await reader.read(65536):
                writer.write(data)
        writer.close()

    async def attend(reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        ends.extend((writer, far_writer))
        await asyncio.gather(pump(reader, far_writer), pump(far_reader, writer))

    def cut():
        while ends:
            ends.pop().transport.abort()

    async with await asyncio.start_server(attend, "127.0.0.1", 0) as server:
        yield f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}", cut
        cut()


async def test_a_program_drives_a_bot(game, swarm, model):
    [bot] = game.spawn("Ada", profile={"model": model.spec})
    [agent] = await swarm.spawn(bot.lower(), exist_ok=True)
    assert (agent.name, agent.state) == (bot, "online")
    with pytest.raises(Conflict, match=bot) as taken:
        await swarm.spawn(bot)
    assert (taken.value.status, len(taken.value.trace)) == (409, 16)

    assert (await swarm.command(bot, "!nonsense")).status == "refused"
    model.replies.append("Hello there.")
    assert (await swarm.message(bot, "Hello")).text == "Hello there."
    ahead, down = await swarm.look(bot), await swarm.look(bot, (game.x, GROUND - 1, 0))
    assert ahead[:8] == down[:8] == b"\x89PNG\r\n\x1a\n"
    assert ahead != down

    game.give(bot, oak_log=1)
    goal = await swarm.achieve({"oak_planks": 4}, agents=[bot])
    assert (goal.status, game.count(bot, "oak_planks")) == ("done", 4)
    assert (await swarm.achieve("1 bedrock")).status == "refused"

    await swarm.set_hive(True)
    assert await swarm.hive()
    game.plant_tree(30, 0)
    async with asyncio.TaskGroup() as group:
        waiting = group.create_task(swarm.achieve("4 oak_log"))

        async def open_goals():
            return [each for each in await swarm.goals() if each.status in ("queued", "running")]

        [given] = await until(open_goals)
        waiting.cancel()
    assert (await swarm.goal(given.id)).status == "interrupted"

    assert await swarm.request("DELETE", "/v1/observations") is None
    await swarm.stop(bot)
    assert bot not in [agent.name for agent in await swarm.agents()]


async def test_each_failure_has_its_exception(swarm, url):
    for name in ("Nobody", "..", "a/memory", "a?b#c", "\ud800"):
        with pytest.raises(NotFound):
            await swarm.agent(name)
    for wrong, advice in (
        (swarm.spawn("Fine", "a b"), "Minecraft name"),
        (swarm.agent(" "), "empty"),
        (swarm.add_goal("1 dirt", chest=(1, 2)), "three numbers"),
        (swarm.add_goal("1 dirt", holdr="Ada"), "holdr"),
        (swarm.command("Ada", "\ud800"), "cannot be sent"),
        (swarm.request("GET", f"{url}/v1/agents"), "not a path"),
    ):
        with pytest.raises(InvalidRequest, match=advice):
            await wrong
    for address, token, error in (
        (url, "wrong", Unauthorized),
        (f"http://127.0.0.1:{free_ports(1)[0]}", "a", Unavailable),
    ):
        async with Swarm(address, token) as other:
            with pytest.raises(error):
                await other.agents()
        with pytest.raises(error):
            async with Provider("npcs", address, token):
                pass


async def test_a_provider_and_the_events_outlast_a_lost_connection(stack, swarm):
    async with cable(stack.api_port) as (url, cut), Swarm(url, TOKEN) as far:
        provider = Provider("maps", url, TOKEN)

        @provider.tool(modifies=False)
        def draw_map(scale: int = 1) -> ToolReply:
            """Draws a map."""
            return ToolReply(f"1:{scale}", images=[PNG])

        async with provider, aclosing(far.events("tool.added", "tool.removed", after=0)) as events:

            async def next_change():
                while (event := await anext(events)).data["provider"] != "maps":
                    pass
                return event.type, event.data["tool"]

            assert await next_change() == ("tool.added", "draw_map")
            cut()
            await provider.register(lambda: "Here.", name="find_map", description="Finds a map.")
            while await next_change() != ("tool.added", "find_map"):
                pass

            async def answers():
                with suppress(NotFound):
                    return await swarm.call_tool("draw_map", {"scale": 4}) == ToolReply("1:4", images=[PNG])

            await until(answers)
            await provider.unregister("find_map")
            assert await offered(swarm, "maps") == {"draw_map"}
            with pytest.raises(InvalidRequest, match="server_command"):
                await provider.register(draw_map, name="server_command")
            with pytest.raises(NotFound):
                await provider.unregister("server_command")

    async def has_gone():
        return not await offered(swarm, "maps")

    await until(has_gone)


async def test_a_handler_that_fails_costs_one_call(swarm, url):
    provider, released, cancelled = Provider("faulty", url, TOKEN), threading.Event(), asyncio.Event()

    @provider.tool(seconds=0.3)
    def hangs():
        """Hangs."""
        released.wait()

    @provider.tool(seconds=2)
    async def dawdles():
        """Takes too long."""
        try:
            await asyncio.Event().wait()
        finally:
            cancelled.set()

    provider.tool(lambda: 1 / 0, name="crashes", description="Crashes.")
    provider.tool(lambda: "x" * 100_000_000, name="floods", description="Floods.")
    provider.tool(lambda: "Fine.", name="works", description="Works.")
    async with provider:
        replies = await asyncio.gather(*map(swarm.call_tool, ("hangs", "dawdles", "crashes", "floods")))
        assert [reply.error for reply in replies] == [True] * 4
        assert await swarm.call_tool("works") == ToolReply("Fine.")
        await cancelled.wait()
    released.set()


async def test_a_player_reaches_a_handler_that_drives_the_bot_with_their_authority(game, url, model, stranger):
    [bot] = game.spawn("Ada", profile={"model": model.spec, "cooldown": 0})
    made = game.api.post("/v1/providers", json={"name": "ushers"}).json()
    provider = Provider("ushers", url, made["token"])

    @provider.tool(modifies=False, role="guest")
    def usher(call: ToolCall, seat: int) -> str:
        """Shows a guest to a seat."""
        query, order = call.command_sync("!inventory"), call.command_sync("!stay(1)")
        return f"{call.caller.name} ({call.caller.role}) at {seat + 1} by {call.agent}: {query.status}, {order.status}"

    model.replies += ["!usher(6)", lambda request: request["messages"][-1]["content"]]
    serving = asyncio.create_task(provider.serve())
    await asyncio.to_thread(eventually, lambda: game.api.get("/v1/tools/usher").is_success)
    stranger.say(f"/msg {bot} where do I sit?")
    await asyncio.to_thread(stranger.hears, bot, f"Stranger (guest) at 7 by {bot}: done, refused")

    game.api.delete("/v1/providers/ushers").raise_for_status()
    with pytest.raises(Unauthorized):
        await serving
