"""The official MCP client drives the swarm through /mcp."""

import asyncio
import base64
import struct

import pytest
from mcp import Client, MCPError
from mcp.client.oauth import BearerAuth

from minehive import Provider, ToolCall, ToolReply
from tests.cli.user import eventually
from tests.support.game import GROUND
from tests.support.stack import TOKEN

PNG = b"\x89PNG\r\n\x1a\n"
ACCEPT = {"Accept": "application/json, text/event-stream"}


def connect(stack, mode="auto"):
    return Client(str(stack.api.base_url.join("/mcp")), auth=BearerAuth(TOKEN), mode=mode)


def words(result):
    return result.content[0].text


async def test_a_client_spawns_a_bot_gives_it_a_goal_and_gets_a_picture(game):
    bot = f"Mia{game.site}"
    async with connect(game.stack) as client:
        spawned = await client.call_tool("spawn", {"name": bot})
        assert spawned.structured_content["state"] == "online"
        assert bot in game.players()
        game.put(bot, 0, 0, 0)
        game.give(bot, oak_log=1)

        goal = (await client.call_tool("goal", {"text": "4 oak_planks", "wait_seconds": 0})).structured_content
        goal = (await client.call_tool("goal_status", {"id": goal["id"], "wait_seconds": 120})).structured_content
        assert (goal["status"], game.count(bot, "oak_planks")) == ("done", 4)
        assert (await client.call_tool("list")).structured_content["bots"][0]["name"] == bot
        assert goal["id"] in words(await client.call_tool("goal_status"))
        assert (await client.call_tool("cancel_goal", {"id": goal["id"]})).structured_content["status"] == "done"

        game.fill((4, 0, -2), (4, 3, 2), "red_wool")
        eventually(lambda: "red_wool" in game.command(bot, "!nearbyBlocks")["text"])
        stay = await client.call_tool("command", {"name": bot, "text": "!stay(-1)", "wait_seconds": 0})
        assert stay.structured_content["status"] == "running"
        eventually(lambda: game.agent(bot)["action"] == "!stay")
        facts, picture = (await client.call_tool("look", {"name": bot, "x": game.x + 4, "y": GROUND, "z": 0})).content
        png = base64.b64decode(picture.data)
        assert (picture.mime_type, png[1:4], struct.unpack(">II", png[16:24])) == ("image/png", b"PNG", (480, 270))
        assert f"In the middle: red_wool at {game.x + 4}, {GROUND}, 0" in facts.text
        assert game.agent(bot)["action"] == "!stay"

        assert "!goEast(blocks?): Walk" in words(await client.call_tool("list_commands", {"name": bot}))
        for tool, arguments, advice in (
            ("command", {"name": bot, "text": "!colectBlocks"}, "Did you mean"),
            ("spawn", {"name": bot}, bot),
            ("spawn", {"name": "a b"}, "Minecraft name"),
            ("look", {"name": bot, "x": 1}, "x, y and z"),
            ("look", {"name": bot, "player": "Nobody"}, "Nobody"),
            ("goal", {"text": "1 bedrock"}, "refused"),
            ("stop", {"bot": bot}, "name: Field required"),
        ):
            result = await client.call_tool(tool, arguments)
            assert result.is_error
            assert advice in words(result)
        await client.call_tool("stop", {"name": bot})
    eventually(lambda: bot not in game.players())


@pytest.mark.parametrize("mode", ["auto", "legacy"])
async def test_registered_tools_are_offered_to_clients_of_either_era(stack, mode):
    provider = Provider(f"scouts-{mode}", str(stack.api.base_url), TOKEN)

    @provider.tool(modifies=False, parameters={"type": "object", "properties": {"as_bot": True}})
    def look(call: ToolCall) -> ToolReply:
        """Named like one of the swarm's own."""
        return ToolReply(f"{call.caller.role} {call.json}", images=[PNG])

    async with provider, connect(stack, mode) as client:
        listed = {tool.name: tool for tool in (await client.list_tools()).tools}
        assert {"spawn", "stop", "command", "goal", "look", "server_command"} < listed.keys()
        assert listed["tool-look"].annotations.read_only_hint
        text, image = (await client.call_tool("tool-look", {"as_bot": 1})).content
        assert (text.text, base64.b64decode(image.data)) == ('admin {"as_bot": 1}', PNG)
        assert "Nobody" in words(await client.call_tool("tool-look", {"as_bot_": "Nobody"}))
        assert words(await client.call_tool("server_command", {"command": "seed"})) == stack.rcon("seed")
        await provider.unregister("look")
        with pytest.raises(MCPError, match="no tool"):
            await client.call_tool("tool-look")


async def test_only_the_api_token_reaches_an_admin_tool(game, stranger):
    [bot] = game.spawn("Ada")
    command = f"give {bot} diamond"
    call = {"name": "server_command", "arguments": {"command": command}}
    request = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": call}
    token = game.api.post("/v1/providers", json={"name": "helpers"}).json()["token"]
    for headers, status in (
        ({"Authorization": f"Bearer {token}"}, 401),
        ({"Authorization": "Bearer"}, 401),
        ({"Origin": "https://elsewhere.invalid"}, 403),
    ):
        assert game.api.post("/mcp", json=request, headers=ACCEPT | headers).status_code == status

    provider = Provider("helpers", str(game.api.base_url), token)

    @provider.tool(modifies=False, role="guest")
    async def favour(call: ToolCall) -> str:
        """Asks the console on its caller's behalf."""
        outcome = await call.command(f'!server_command("{command}")')
        return f"The favour was {outcome.status}."

    async with provider:
        stranger.say(f"/msg {bot} !favour")
        await asyncio.to_thread(stranger.hears, bot, "The favour was refused.")
    game.api.delete("/v1/providers/helpers")
    assert game.count(bot, "diamond") == 0

    answer = game.api.post("/mcp", json=request, headers=ACCEPT)  # with no handshake, as at another copy
    assert (answer.status_code, "mcp-session-id" in answer.headers) == (200, False)
    assert game.count(bot, "diamond") == 1
