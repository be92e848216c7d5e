"""Tools that reach the game: through the console, as a bot, and through a provider's handler."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from minehive_proto.agents.messages import Caller
from minehive_proto.tools.calls import CALL_TOOL, ToolRequest
from minehive_service.bus import connect
from tests.cli.user import User, eventually
from tests.support.provider import provider
from tests.support.stack import TOKEN


@pytest.fixture
def tools(game, tmp_path):
    """Runs `minehive tools`."""
    user = User(tmp_path)
    yield lambda *words: user.run("tools", *words, MINEHIVE_URL=game.api.base_url, MINEHIVE_TOKEN=TOKEN)
    game.api.delete("/v1/tools/hand_out")


def call(game, tool, agent=None, **arguments):
    return game.api.post(f"/v1/tools/{tool}/calls", json={"arguments": arguments, "agent": agent})


def test_an_owner_turns_a_command_into_a_tool_in_one_line(game, tools):
    [ada] = game.spawn("Ada")
    added = tools("add", "hand_out", "give {player} {item} 2", "Gives two of an item.", "player=Who gets them")
    assert "hand_out(player, item)" in added.stdout
    assert "Gave 2" in tools("call", "hand_out", f"player={ada}", "item=stick").stdout
    assert call(game, "hand_out", player="@a", item="stick").status_code == 422
    assert call(game, "hand_out", player=ada, item="stick 64\ngive").status_code == 422
    assert game.count(ada, "stick") == 2
    logged = [json.loads(line) for line in tools("log", "hand_out", "--json").stdout.splitlines()]
    assert [each["status"] for each in logged] == ["done", "refused", "refused"]

    assert ada in call(game, "server_command", command="list").json()["text"]
    assert call(game, "server_command", command="no_such_command").json()["error"]
    plugins_own = {"name": "go_east", "description": "Clashes.", "command": "list"}
    assert game.api.post("/v1/tools", json=plugins_own).status_code == 409


def test_an_as_caller_tool_has_the_bots_permissions(game, tools):
    [ada] = game.spawn("Ada")
    [bob] = game.spawn("Bob", profile={"blocked_actions": ["hand_out"]}, at=(4, 0, 0))
    written = {"name": "hand_out", "description": "Takes.", "command": "give @s {item}", "arguments": {"item": ""}}
    game.api.post("/v1/tools", json=written | {"as_caller": True}).raise_for_status()
    assert [call(game, "hand_out", agent, item="stick").status_code for agent in (None, "Nobody")] == [422, 404]
    assert call(game, "hand_out", bob, item="stick").json()["status"] == "refused"
    assert call(game, "hand_out", ada, item="stick").json()["error"]
    assert game.count(ada, "stick") == 0
    game.rcon(f"op {ada}")
    assert "Gave 1" in call(game, "hand_out", ada.lower(), item="stick").json()["text"]
    assert game.count(ada, "stick") == 1


async def test_a_handler_drives_a_bot_with_its_callers_authority_until_the_call_ends(game):
    [ada] = game.spawn("Ada")
    game.give(ada, stick=3)
    with provider(game.stack, "driver") as driver, ThreadPoolExecutor() as threads:
        driver.offer("drive", modifies=False, role="guest", seconds=120)
        answer = threads.submit(call, game, "drive", ada)
        asked = driver.next("call")
        assert "stick" in driver.ask("command", call=asked["id"], text="!inventory")["text"]
        staying = driver.send("command", call=asked["id"], text="!stay(-1)")
        eventually(lambda: game.agent(ada)["action"] == "!stay")
        driver.reply(asked, "enough")
        assert answer.result().json()["text"] == "enough"
        assert driver.next("result", id=staying)["status"] == "interrupted"
        eventually(lambda: game.agent(ada)["action"] != "!stay")

        def serve_a_guest():
            asked = driver.next("call")
            texts = ("!inventory", '!discard("stick", 3)', f'!server_command("clear {ada}")')
            driver.reply(
                asked, " ".join(driver.ask("command", call=asked["id"], text=text)["status"] for text in texts)
            )

        threads.submit(serve_a_guest)
        async with connect(game.stack.nats.url, "test") as bus:
            reply = await bus.call(
                CALL_TOOL, ToolRequest(tool="drive", caller=Caller(name="Eve", role="guest"), agent=ada)
            )
    assert reply.text == "done refused refused"
    assert game.count(ada, "stick") == 3
