import json
from pathlib import Path

import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st

from minehive_brain.memory.memories import callers_of
from minehive_brain.models.asks import Completion, NativeToolCall
from minehive_brain.turns import replies
from minehive_brain.turns.thinking import is_statement
from minehive_brain.turns.turn_prompt import Recollection, turn_prompt
from minehive_proto.agents.messages import Caller
from minehive_proto.brain.consultations import PromptState
from minehive_proto.brain.thoughts import Think
from minehive_proto.profiles.personas import Line, Persona
from minehive_proto.profiles.profile import Profile
from minehive_runtime.commands.catalogue import usable_by

DEFAULTS = json.loads((Path(__file__).parents[2] / "profiles/defaults/_default.json").read_text())
COMMANDS = [command.doc for command in usable_by("admin", Profile.model_validate({}))]


def prompt(words, format="text", role="operator", recalled=None, **persona):
    request = Think(
        agent="Ada",
        caller=Caller(name="Sam", role=role),
        goal=None,
        situation=PromptState(stats=f"Health: {len(words)}.", inventory="Inventory: 1 dirt."),
        topic=words,
        news=Line(role="user", content=f"Sam: {words}"),
        commands=[command.doc for command in usable_by(role, Profile.model_validate({}))],
    )
    return turn_prompt(request, Persona.model_validate(DEFAULTS | persona), recalled or Recollection([]), format)


def read(text, format="text", tool=None):
    thought = replies.read_reply(Completion("m", format, text, tool and NativeToolCall(*tool), 0), COMMANDS, "Ada")
    return thought.text, thought.command and (thought.command.name, thought.command.words)


@pytest.mark.parametrize("format", ["text", "json", "tools"])
def test_what_is_marked_stable_is_the_same_in_another_turn(format):
    first = prompt("make a bed", format)
    later = prompt("follow me", format, recalled=Recollection([], "The base is at 1, 2, 3.", ["Sam likes cake"]))
    stable = first.messages[0]["content"][: first.stable_characters]
    assert "Your name is Ada" in stable and later.messages[0]["content"].startswith(stable)
    assert first.tools == later.tools


def test_a_guest_is_shown_no_command_or_example_that_it_cannot_use():
    assert "!followPlayer" in prompt("follow me").messages[0]["content"]
    assert "!followPlayer" not in prompt("follow me", role="guest").messages[0]["content"]


def test_a_mindcraft_prompt_is_filled_in_and_gains_what_it_has_no_place_for():
    own = "I am $NAME. $SELF_PROMPTMemory: '$MEMORY' $INVENTORY $WHAT costs $5"
    recalled = Recollection([], "a $NAME", ["Sam likes cake"])
    system = prompt("hi", recalled=recalled, conversing=own, personality="Be rude.", language="Dutch").messages[0]
    assert system["content"].split("\n") == [
        *("I am Ada. Memory: 'Your notes: a $NAME", "' Inventory: 1 dirt. $WHAT costs $5"),
        *("Be rude.", "You recall: Sam likes cake", "", "Speak Dutch."),
    ]


@given(st.lists(st.sampled_from(["user", "assistant", "system"]), max_size=8))
def test_the_two_sides_take_turns_and_the_user_has_the_first_and_last_word(roles):
    messages = prompt("hi", recalled=Recollection([Line(role=role, content="x") for role in roles])).messages
    assert [each["role"] for each in messages] == ["system", *["user", "assistant"] * (len(messages) // 2 - 1), "user"]


@pytest.mark.parametrize(
    "reply",
    [
        "Coming. !goToPlayer('Player1', 3)",
        "Coming. !goToPlayer(\u201cPlayer1\u201d, 3)",
        'Coming. **!goToPlayer("Player1", 3)**',
        'Ada: Coming.\n```js\n!goToPlayer("Player1", 3)\n```\nResult: arrived. !stop',
    ],
)
def test_a_command_is_read_however_it_is_dressed(reply):
    assert read(reply) == ("Coming.", ("goToPlayer", ["Player1", "3"]))


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ('{"num": 2, "item_name": "bread", "player_name": "a\\", b"}', ['a", b', "bread", "2"]),
        ('{"player_name": "Sam", "item_name": "bread", "num": null}', ["Sam", "bread"]),
        ('{"player_name": "Sam", "item_name": "bread", "num": NaN}', None),
        ('{"player_name": ', None),
    ],
)
def test_a_tool_calls_arguments_are_put_in_order_or_count_as_unreadable(arguments, expected):
    assert read("Here.", "tools", ("givePlayer", arguments)) == ("Here.", ("givePlayer", expected))


def test_a_json_reply_is_read_and_plain_text_still_counts():
    for text in ('!setMode("hunting", false)', 'On it. !collectBlocks("sand", 3)', "Hello."):
        jsonschema.validate(json.loads(replies.as_json(text, COMMANDS)), replies.reply_schema(COMMANDS))
        assert read(replies.as_json(text, COMMANDS), "json") == read(text, "json") == read(text)
    assert read('{"command": {"name": "stop", "arguments": {}}, "say": "Well, well, we', "json") == ("", ("stop", []))


@given(st.text(), st.sampled_from(["text", "json", "tools"]), st.none() | st.tuples(st.text(), st.text()))
def test_any_reply_can_be_read(text, format, tool):
    speech, _ = read(text, format, tool)
    assert len(speech) <= len(text)


def test_imported_turns_go_to_whoever_spoke():
    turns = [("system", "You joined."), ("user", "Sam: hi"), ("assistant", "Kim: no"), ("user", "Kim: yo")]
    assert callers_of([Line(role=role, content=content) for role, content in turns]) == ["Sam", "Sam", "Sam", "Kim"]


@pytest.mark.parametrize(
    "reply", ["I know !stats, !inventory and !clearChat.", "To halt me, type `!stop`.", "- !clearChat: forgets all"]
)
def test_a_command_that_is_only_talked_about_does_not_run(reply):
    assert read(reply) == (reply, None)


@pytest.mark.parametrize("reply", ["Sure. !stop", "Stopping now !stop", "Very well: `!stop`.", "!stop I am halting"])
def test_a_bare_command_that_is_meant_runs(reply):
    assert read(reply)[1] == ("stop", [])


def test_arguments_that_were_cut_short_are_not_guessed():
    cut = '{"command":{"name":"givePlayer","arguments":{"player_name":"Sam","item_name":"diamond","num":6'
    assert read(cut, "json")[1] == ("givePlayer", None)


def test_only_a_persons_statement_is_overheard():
    said = ["my house is the blue one", "which house is the blue one?", "thanks", "(FROM OTHER BOT) that is fine"]
    assert [is_statement(Line(role="user", content=f"Sam: {words}")) for words in said] == [True, False, False, False]


def test_blocking_a_command_blocks_its_other_name():
    profile = Profile.model_validate({"blocked_actions": ["!consume", "!goToPlace"]})
    assert not {"eat", "goToRememberedPlace"} & {command.name for command in usable_by("admin", profile)}


def test_a_small_model_is_shown_the_commands_that_fit_and_may_name_any_that_is_valid():
    talk = Recollection([Line(role="assistant", content='!rememberHere("farm")')])
    small = prompt("climb up to the open sky", "json", recalled=talk)
    shown = {each.name for each in COMMANDS if f"\n{each.form} " in small.messages[0]["content"]}
    assert {"task", "stop", "goToSurface", "rememberHere"} <= shown and len(shown) <= 15
    assert "tradeWithVillager" not in small.messages[0]["content"]
    jsonschema.validate({"command": {"name": "usePortal", "arguments": {}}, "say": ""}, small.schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"command": {"name": "fly", "arguments": {}}, "say": ""}, small.schema)
