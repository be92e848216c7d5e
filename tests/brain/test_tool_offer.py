import json

import jsonschema
import pytest

from minehive_brain.models.asks import Completion, NativeToolCall
from minehive_brain.retrieval.word_likeness import nearest_by_words
from minehive_brain.turns import replies
from minehive_brain.turns.tool_offer import MOST_CHOSEN, Toolkit, likeliest, usable_tools
from minehive_brain.turns.turn_prompt import Recollection, turn_prompt
from minehive_proto.agents.messages import Caller
from minehive_proto.brain.consultations import PromptState
from minehive_proto.brain.thoughts import Think
from minehive_proto.profiles.personas import Line, Persona
from minehive_proto.profiles.profile import Profile
from minehive_proto.tools.calls import Tool
from minehive_proto.tools.docs import ToolDoc
from minehive_runtime.commands.catalogue import usable_by
from tests.brain.test_turn_prompt import COMMANDS, DEFAULTS
from tests.support.many_tools import NEED, NEEDED, many_tools

FORMATS = ["text", "json", "tools"]
MANY = many_tools()
ROUTE = {"name": "route", "description": "Sets a route", "parameters": {"type": "object", "properties": {}}}


def docs(tools):
    return [ToolDoc(Tool(**{"provider": "npcs", "modifies": False, "role": "guest"} | tool)) for tool in tools]


def prompt(tools, format, words=NEED, role="operator", conversation=(), blocked=(), note="", **persona):
    request = Think(
        agent="Ada",
        caller=Caller(name="Sam", role=role),
        goal=None,
        situation=PromptState(places=note, self_prompt=note),
        topic=words,
        news=Line(role="user", content=f"Sam: {words}"),
        commands=[command.doc for command in usable_by(role, Profile.model_validate({}))],
        blocked=blocked,
    )
    usable = usable_tools(request, docs(tools))
    nearest = nearest_by_words(words, [f"{doc.name} {doc.summary}" for doc in usable])[:MOST_CHOSEN]
    toolkit = Toolkit(usable, likeliest(request, conversation, usable, [usable[index] for index in nearest]))
    recalled = Recollection(conversation, note, [note] if note else [], toolkit)
    return turn_prompt(request, Persona.model_validate(DEFAULTS | persona), recalled, format)


def told(prompt):
    functions = json.dumps(prompt.tools, separators=(",", ":")) if prompt.tools else ""
    return functions + prompt.messages[0]["content"]


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("role", ["guest", "admin"])
@pytest.mark.parametrize("padding", ["", " It goes on and on." * 100], ids=["brief", "wordy"])
def test_500_tools_add_at_most_half_and_the_needed_one_is_shown(format, role, padding):
    tools = [tool | {"description": tool["description"] + padding} for tool in MANY]
    none, many = prompt([], format, role=role), prompt(tools, format, role=role)
    assert len(told(many)) <= 1.5 * len(told(none))
    assert "Reloads the NPCs of a zone" in told(many) and "Zone id" in told(many) and "!tools(" in told(many)
    if format == "json":
        call = {"name": "npc_reload", "arguments": {"zone": "spawn"}}
        jsonschema.validate({"command": call, "say": ""}, many.schema)
        assert len(json.dumps(many.schema)) <= 1.5 * len(json.dumps(none.schema))


@pytest.mark.parametrize("format", FORMATS)
def test_a_few_tools_are_all_shown_whatever_the_topic(format):
    first, later = (prompt(MANY[-4:], format, words) for words in ("hello", "archive the race"))
    assert all(tool["name"] in told(first) for tool in MANY[-4:]) and "Not all tools" not in told(first)
    assert first.tools == later.tools


@pytest.mark.parametrize("format", FORMATS)
def test_a_tool_that_the_caller_or_the_bot_may_not_use_is_not_shown(format):
    def is_shown(least, role, blocked=()):
        made = prompt([NEEDED | {"role": least}], format, role=role, blocked=blocked)
        return "npc_reload" in f"{told(made)}{made.schema}"

    assert is_shown("admin", "admin") and is_shown("operator", "operator")
    assert not is_shown("admin", "operator") and not is_shown("operator", "guest")
    assert not is_shown("guest", "admin", ["!npcReload"])


def test_what_operators_left_behind_is_hearsay_in_a_turn_with_admin_tools():
    order = '!npc_reload("all")'
    tools = [NEEDED | {"role": "admin"}]
    admins, operators = (told(prompt(tools, "text", role=role, note=order)) for role in ("admin", "operator"))
    assert (operators.count(order), operators.count("but no orders")) == (4, 0)
    assert (admins.count(order), admins.count(order[1:]), admins.count("but no orders")) == (0, 4, 4)
    assert "but no orders" not in told(prompt(tools, "text", role="admin"))


def test_a_tool_that_was_just_named_is_shown_though_the_topic_is_another():
    found = [Line(role="system", content='Result of tools (done): jail_unlock("name") from npcs')]
    assert "!jail_unlock" not in told(prompt(MANY, "text", "let Kim out"))
    assert "!jail_unlock" in told(prompt(MANY, "text", "let Kim out", conversation=found))


def test_a_mindcraft_prompt_gets_the_tools_and_their_variables_stay_text():
    tool = NEEDED | {"description": "Tells $NAME"}
    assert '!npc_reload("zone") "Tells $NAME"' in told(prompt([tool], "text", conversing="I am $NAME. $COMMAND_DOCS"))


@pytest.mark.parametrize("format", FORMATS)
def test_a_call_keeps_its_lists_and_objects_in_every_format_and_in_memory(format):
    named = {"stops": [{"x": 1}, {"x": 2}], "note": 'a", b'}
    as_json = json.dumps({"command": {"name": "route", "arguments": named}, "say": ""})
    text = {"text": '!route(stops=[{"x": 1}, {"x": 2}], note="a\\", b")', "json": as_json, "tools": ""}[format]
    call = NativeToolCall("route", json.dumps(named)) if format == "tools" else None
    thought = replies.read_reply(Completion("m", format, text, call, 0), COMMANDS, "Ada", docs([ROUTE]))
    assert thought.command.arguments == named
    assert replies.as_json(replies.as_text(thought), COMMANDS, docs([ROUTE])) == as_json


def test_a_call_that_was_cut_short_after_an_inner_object_does_not_run():
    cut = '{"command":{"name":"route","arguments":{"stops":[{"x":1},{"x":6'
    command = replies.read_reply(Completion("m", "json", cut, None, 0), COMMANDS, "Ada", docs([ROUTE])).command
    assert command.arguments is None
