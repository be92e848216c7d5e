import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minehive_game.servers.command_templates import placeholders
from minehive_proto.faults import Fault
from minehive_proto.tools.calls import MAX_REPLY_CHARACTERS
from minehive_proto.tools.providers import CommandTool
from minehive_tools.server_commands.command_tools import SERVER_COMMAND, line_for, listed, reply_for


def tool(command, **rules):
    described = dict.fromkeys(placeholders(command), "")
    return listed(CommandTool(**{"name": "t", "description": "T", "command": command, "arguments": described} | rules))


@pytest.mark.parametrize(
    ("command", "values", "line"),
    [
        ("/npcs reload {zone}", {"zone": " spawn "}, "npcs reload spawn"),
        ("tell {who} {text}", {"who": "Bob", "text": 'say "hi", it\'s {who}'}, 'tell Bob say "hi", it\'s {who}'),
        ("give {who} stick {count}", {"who": "Bob", "count": 3}, "give Bob stick 3"),
        ("tick step {a} {b}", {"a": 3.0, "b": 0.5}, "tick step 3 0.5"),
        ("gamerule {rule} {on}", {"rule": "keepInventory", "on": True}, "gamerule keepInventory true"),
        ("setblock 0 0 0 {block} keep", {"block": "oak_log[axis=x]"}, "setblock 0 0 0 oak_log[axis=x] keep"),
        ("summon {mob} ~ ~ ~ {NoAI:1b}", {"mob": "minecraft:cow"}, "summon minecraft:cow ~ ~ ~ {NoAI:1b}"),
        ("execute as @a run say {text}", {"text": "run, @Alice"}, "execute as @a run say run, @Alice"),
        ("//set {block}", {"block": "stone"}, "/set stone"),
    ],
)
def test_values_fill_their_places(command, values, line):
    assert line_for(tool(command), values) == line


@pytest.mark.parametrize(
    ("command", "values", "why"),
    [
        ("give {a} stick", {"a": "Bob diamond"}, "one word"),
        ("give {a} stick", {"a": "Bob\u00a0diamond"}, "one word"),
        ("say {a} and {a}", {"a": "two words"}, "one word"),
        ("give {a} stick", {"a": ""}, "empty"),
        ("give {a} stick", {"a": '"Bob'}, "plain word"),
        ("give Bob {a} 1", {"a": "command_block[block_entity_data={Command:op}]"}, "plain word"),
        ("kill @e[name={a}]", {"a": "x,type=player"}, "plain word"),
        *(("say {a}", {"a": f"hi{each}op Bob"}, "one line") for each in "\n\r\0\x85\u2028§"),
        *(("say {a}", {"a": each}, "selector") for each in ("@a", "hi @e[type=cow]", "x@p", "@A", "*", r"\u0040a")),
        ("kill {a}{b}", {"a": "@", "b": "e"}, "selector"),
        ("kill @{a}", {"a": "e"}, "selector"),
        ("execute if entity {a}", {"a": "Bob run op Bob"}, "add a command"),
        ("execute as Bob {a} {b} Bob", {"a": "run", "b": "op"}, "add a command"),
        ("execute at Bob run minecraft:execute if entity {a}", {"a": "Bob run stop"}, "add a command"),
        ("say {a}", {"a": r"C:\users"}, "an escape"),
        ("give {who} {item}", {}, "lacks the argument 'who'"),
        ("say {a}", {}, "lacks the argument 'a'"),
        ("say {a}", {"a": "x", "b": "y"}, "has no argument 'b'"),
        ("say {a}", {"a": ["x"]}, "text or a number"),
        ("say {a}", {"a": "é" * 800}, "1446 bytes"),
    ],
)
def test_a_value_stays_a_value(command, values, why):
    with pytest.raises(Fault, match=why):
        line_for(tool(command), values)


@pytest.mark.parametrize(
    ("command", "rules", "why"),
    [
        ("{anything}", {}, "choose the command"),
        ("game{what} creative", {}, "choose the command"),
        ("execute as Bob run {what}", {}, "choose the command"),
        ("say {a}", {"arguments": {}}, "no description"),
        ("say hi", {"arguments": {"a": "A"}}, "no placeholder"),
        ("/", {}, "empty"),
    ],
)
def test_a_template_names_its_command_and_its_arguments(command, rules, why):
    with pytest.raises(Fault, match=why):
        tool(command, **rules)


def test_the_rules_follow_the_kind_of_tool():
    assert line_for(tool("kill {a}", allows_selectors=True), {"a": "@e[type=cow]"}) == "kill @e[type=cow]"
    assert [tool("list", **rules).role for rules in ({}, {"as_caller": True})] == ["admin", "operator"]
    with pytest.raises(Fault, match="255 characters"):
        line_for(tool("say {a}", as_caller=True), {"a": "\N{PICK}" * 252})
    assert line_for(SERVER_COMMAND, {"command": "/execute as @a run say hi"}) == "execute as @a run say hi"
    with pytest.raises(Fault, match="one line"):
        line_for(SERVER_COMMAND, {"command": "list\nstop"})


_VALUES = st.lists(st.sampled_from([*"@ae \n\t\"'{}[]\\/*", "run", "op", "Bob", "{b}"]), max_size=4).map("".join)


@given(_VALUES, _VALUES)
def test_whatever_is_accepted_keeps_the_commands_shape(a, b):
    try:
        line = line_for(tool("execute as {a} at {b}"), {"a": a, "b": b})
    except Fault:
        return
    assert re.fullmatch(r"execute as [^\s\"']+ at [^\n\t]+", line)
    assert "run" not in line.split() and not re.search("@[ae]", line)


def test_what_was_printed_becomes_a_reply():
    assert reply_for("§aDone§r\n").text == "Done"
    assert reply_for("Unknown or incomplete command, see below for error\nnpcs<--[HERE]").error
    assert reply_for("Unknown command, see below for errornpcs<--[HERE]").text.endswith("error\nnpcs<--[HERE]")
    assert not reply_for("").error
    assert len(reply_for("x" * 100_000).text) == MAX_REPLY_CHARACTERS
