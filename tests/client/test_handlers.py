"""A typed function becomes a tool."""

import asyncio
import base64
import enum
import threading
from dataclasses import dataclass
from typing import Annotated, Literal

import jsonschema
import pytest
from pydantic import Field

from minehive import Provider, ToolCall, ToolError, ToolReply
from minehive._client.docstrings import read_docstring
from minehive._client.handlers import Handler
from minehive_proto.agents.messages import Caller
from minehive_proto.basics import Outcome

PNG = b"\x89PNG\r\n\x1a\n"


class Pace(enum.Enum):
    WALK = "walk"


@dataclass
class Spot:
    x: int


async def answer(function, **arguments):
    async def run(text, agent):
        return Outcome(status="done", text=f"{agent} ran {text}")

    call = ToolCall(arguments, Caller(name="Sam", role="guest"), "Ada", run)
    return await Handler(function, {"name": "tool", "description": "A tool."}).answer(call)


def patrol(
    call: ToolCall,
    route: list[Spot],
    pace: Pace,
    json: tuple[int, int] = (0, 0),
    laps: Annotated[int, Field(ge=1, description="Its own words.")] = 1,
    *,
    side: Literal["left", "right"] | None = None,
):
    """Walks a route.

    Args:
        route: The spots,
            in order.
        laps: Other words.
    """
    return repr((route, pace, json, laps, side, call.caller.name, call.agent, call.json))


def test_the_signature_and_the_docstring_give_the_schema():
    registration = Handler(patrol, {"modifies": False}).registration
    schema = registration.pop("parameters")
    assert registration == {"name": "patrol", "description": "Walks a route.", "modifies": False}
    assert list(schema["properties"]) == ["route", "pace", "json", "laps", "side"]
    assert schema["required"] == ["route", "pace"]
    assert schema["properties"]["route"]["description"] == "The spots, in order."
    assert schema["properties"]["laps"]["description"] == "Its own words."
    fits = jsonschema.Draft202012Validator(schema).is_valid
    good = {"route": [{"x": 1}], "pace": "walk"}
    assert fits(good)
    assert not any(fits(good | wrong) for wrong in ({"laps": 0}, {"side": "up"}, {"call": 1}, {"route": [{}]}))


async def test_the_handler_gets_typed_arguments_the_json_and_the_caller():
    reply = await answer(patrol, route=[{"x": 1}], pace="walk", json=[2, 3])
    sent = '{"route": [{"x": 1}], "pace": "walk", "json": [2, 3]}'
    assert reply["text"] == repr(([Spot(1)], Pace.WALK, (2, 3), 1, None, "Sam", "Ada", sent))
    wrong = await answer(patrol, route=[], pace="fly")
    assert wrong["error"]
    assert "pace" in wrong["text"]


@pytest.mark.parametrize(
    "docstring",
    [
        "Sells.\nNote: at once.\n\nArgs:\n  item (str): What: any\n    thing.\n  count: Many.\n\nReturns:\n  count: no",
        "Sells. Note: at once.\n\nParameters\n----------\nitem : str\n  What: any\n  thing.\ncount\n  Many.\n"
        "\nReturns\n-------\nint\n  no",
        "Sells. Note: at once.\n\n:param str item: What: any\n  thing.\n:type item: str\n"
        ":param count: Many.\n:return: no",
        "Sells.\n\nArgs:\n  item: What: any thing.\n  count: Many.\n\nNote: at once.",
    ],
)
def test_docstrings_of_each_style(docstring):
    assert read_docstring(docstring) == ("Sells. Note: at once.", {"item": "What: any thing.", "count": "Many."})


@pytest.mark.parametrize(
    ("returned", "text", "error"),
    [
        (None, "Done.", False),
        ("a\x00\ud800b", "ab", False),
        ({"spots": [Spot(1)]}, '{"spots": [{"x": 1}]}', False),
        (ToolReply("No such world", error=True), "No such world", True),
        (ToolError("No such world"), "No such world", True),
        (KeyError("sk-secret"), "failed with KeyError.", True),
        (SystemExit("sk-secret"), "failed with RuntimeError.", True),
        (StopIteration("sk-secret"), "failed with RuntimeError.", True),
        (object(), "failed with", True),
        pytest.param("x" * 16_001, "longer than 16,000", True, id="long"),
        (ToolReply(images=[PNG + bytes(700_000)]), "larger than 640 KiB", True),
        (ToolReply(images=[PNG] * 5), "at most 4", True),
        (b"GIF89a", "not a PNG", True),
    ],
)
async def test_whatever_a_handler_does_is_one_reply(returned, text, error):
    def handler():
        if isinstance(returned, BaseException):
            raise returned
        return returned

    reply = await answer(handler)
    assert text in reply["text"]
    assert reply["error"] is error
    assert "sk-secret" not in reply["text"]


async def test_images_travel_in_base64():
    reply = await answer(lambda: ToolReply("A map.", images=[PNG]))
    assert reply == {"text": "A map.", "error": False, "images": [base64.b64encode(PNG).decode()]}
    with pytest.raises(TypeError, match="list of images"):
        ToolReply("A map.", images=PNG)


async def test_sync_handlers_that_hang_hold_up_nothing():
    released = threading.Event()
    hanging = [asyncio.create_task(answer(lambda: released.wait())) for _ in range(50)]

    def quick(call: ToolCall):
        return call.command_sync("!stats", agent="Ben").text

    assert (await answer(quick))["text"] == "Ben ran !stats"
    released.set()
    assert {reply["text"] for reply in await asyncio.gather(*hanging)} == {"true"}


async def test_an_async_handler_is_kept_from_waiting_for_itself(caplog):
    async def handler(call: ToolCall):
        call.command_sync("!stats")

    assert (await answer(handler))["error"]
    assert "await call.command" in caplog.text


def untyped(item):
    """A tool."""


def starred(*items: str):
    """A tool."""


def unsendable(lock: threading.Thread):
    """A tool."""


def undescribed():
    pass


@pytest.mark.parametrize(
    ("function", "options", "advice"),
    [
        (untyped, {}, "item: str"),
        (starred, {}, "by name"),
        (unsendable, {}, "JSON cannot hold"),
        (undescribed, {}, "docstring"),
        (patrol, {"name": "Patrol"}, "lowercase"),
        (patrol, {"modify": True}, "no option modify"),
        ("patrol", {}, "name="),
    ],
)
def test_a_function_that_cannot_be_a_tool_is_refused_where_it_is_declared(function, options, advice):
    with pytest.raises((TypeError, ValueError), match=advice):
        Provider("npcs").tool(function, **options)
