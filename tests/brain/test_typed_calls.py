"""A model's call, from its reply over the bus to the command's function."""

import json
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import JsonValue, create_model

from minehive_brain.models.asks import Completion, NativeToolCall
from minehive_brain.turns import replies
from minehive_proto.agents.command_text import find_command
from minehive_proto.brain.thoughts import Thought
from minehive_runtime.commands.catalogue import Command
from minehive_runtime.order import Refusal

DEFAULTS = {"to": None, "count": 1, "loud": False, "extra": {}, "sign": ""}
ARGUMENTS = create_model(
    "post",
    text=(str, ...),
    to=(str | None, None),
    count=(int, 1),
    loud=(bool, False),
    extra=(dict[str, JsonValue], {}),
    sign=(str, ""),
)


async def echo(_, **arguments):
    return arguments


POST = Command("post", "Post a note.", True, 1, ARGUMENTS, echo)

AWKWARD = [
    '"',
    "'",
    "\\",
    "\n",
    ", ",
    ")",
    "(",
    "\\_",
    "\\n",
    "\u201d",
    "{",
    "}",
    "[1]",
    "null",
    "7",
    "to=",
    "!stop",
    "é😀",
]
TEXT = st.lists(st.sampled_from(AWKWARD) | st.characters(codec="utf-8", min_codepoint=1), max_size=8).map("".join)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner, max_size=3),
    max_leaves=6,
)
OPTIONAL = {"to": TEXT, "count": st.integers(), "loud": st.booleans(), "extra": st.dictionaries(TEXT, JSON, max_size=3)}
CALLS = st.fixed_dictionaries({"text": TEXT}, optional=OPTIONAL | {"sign": TEXT})


def thought_of(arguments, format="tools"):
    if format == "tools":
        completion = Completion("m", format, "", NativeToolCall("post", json.dumps(arguments)), 0)
    else:
        completion = Completion("m", format, json.dumps({"command": {"name": "post", "arguments": arguments}}), None, 0)
    return Thought.model_validate_json(replies.read_reply(completion, [POST.doc], "Ada").model_dump_json())


async def received(invocation):
    return await POST.run(SimpleNamespace(game=None), invocation)


@given(CALLS, st.sampled_from(["tools", "json"]))
async def test_arguments_arrive_exactly(arguments, format):
    assert await received(thought_of(arguments, format).command) == DEFAULTS | arguments


@given(CALLS)
async def test_the_remembered_text_of_a_call_means_the_same(arguments):
    remembered = replies.as_text(thought_of(arguments))
    assert json.loads(replies.as_json(remembered, [POST.doc]))["command"]["arguments"] == arguments
    assert await received(find_command(remembered)) == DEFAULTS | arguments


@pytest.mark.parametrize(
    ("arguments", "shown"),
    [
        ({"count": 2, "to": "Sam", "text": "hi", "loud": None}, '!post("hi", "Sam", 2)'),
        ({"text": "hi", "count": 2}, '!post(text="hi", count=2)'),
        ({"text": 'a", b'}, r'!post(text="a\", b")'),
    ],
)
def test_a_call_is_shown_as_a_player_would_write_it_unless_that_would_be_misread(arguments, shown):
    assert str(thought_of(arguments).command) == shown


async def test_a_number_or_an_object_may_stand_for_a_text():
    arrived = await received(thought_of({"text": {"item": "bread"}, "to": 16}).command)
    assert (arrived["text"], arrived["to"]) == ('{"item": "bread"}', "16")


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ({"to": "Sam"}, "text"),
        ({"text": None}, "text"),
        ({"text": "hi", "cuont": 2}, "no argument 'cuont'"),
        ({"text": "hi", "count": True}, "count"),
        ({"text": "hi", "count": float("inf")}, "cannot be read"),
    ],
)
async def test_what_does_not_fit_the_signature_is_refused_with_the_form(arguments, complaint):
    with pytest.raises(Refusal, match=f"{complaint}.* Write !post"):
        await received(thought_of(arguments).command)
