"""Reads a model's reply, in any of the three formats, as speech and at most one command."""

import json
import math
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from pydantic import BaseModel, JsonValue, TypeAdapter, ValidationError
from pydantic_core import from_json

from minehive_brain.models.asks import Completion, NativeToolCall
from minehive_proto.agents.command_calls import CommandCall, Invocation
from minehive_proto.agents.command_text import commands_in
from minehive_proto.basics import MAX_TEXT_CHARACTERS, storable
from minehive_proto.brain.thoughts import CommandDoc, Thought
from minehive_proto.profiles.profile import command_key
from minehive_proto.tools.arguments import Unreadable, command_arguments, tool_arguments
from minehive_proto.tools.docs import ToolDoc
from minehive_proto.tools.shapes import shape_of

_named_arguments: TypeAdapter[dict[str, JsonValue]] = TypeAdapter(dict[str, JsonValue])


class _JsonCommand(BaseModel):
    name: str
    arguments: dict[str, JsonValue] = {}


class _JsonReply(BaseModel):
    command: _JsonCommand | None
    say: str = ""


def reply_schema(commands: Sequence[CommandDoc], tools: Sequence[ToolDoc] = ()) -> dict[str, Any]:
    """The command comes first: a small model that has spoken tends to stop there."""

    def exactly(**properties: Any) -> dict[str, Any]:
        return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}

    schemas = {each.name: each.parameters for each in commands} | {t.name: t.schema(described=False) for t in tools}
    calls = (
        exactly(name={"enum": [name]}, arguments=schema | {"additionalProperties": False})
        for name, schema in schemas.items()
    )
    return exactly(command={"anyOf": [{"type": "null"}, *calls]}, say={"type": "string"})


def read_reply(
    completion: Completion, commands: Sequence[CommandDoc], agent: str, tools: Sequence[ToolDoc] = ()
) -> Thought:
    """`!command` text counts in every format, since a model may fall back on it."""
    if completion.format == "json" and (thought := _from_json(completion.text, commands, tools)):
        return thought
    thought = from_text(re.sub(rf"^(?:You|{agent}): ", "", completion.text), tools)
    if completion.tool_call:
        return Thought(text=thought.text, command=_from_tool_call(completion.tool_call, commands, tools))
    return thought


def from_text(reply: str, tools: Sequence[ToolDoc] = ()) -> Thought:
    """What follows the first command is dropped: a model that writes on makes up the result."""
    written = next((found for found in commands_in(reply) if not found.is_mention), None)
    speech = re.sub(r"```\w*\s*$", "", reply[: written.start]).strip("`* \n") if written else reply
    command: Invocation | None = written
    if written and (tool := _tool_named(written.name, tools)):
        with suppress(Unreadable):  # the runtime tells the model why
            command = CommandCall(tool.name, tool_arguments(written, tool.shape))
    return Thought(text=speech[:MAX_TEXT_CHARACTERS], command=command)


def as_text(thought: Thought) -> str:
    return f"{thought.text} {thought.command or ''}".strip() or "..."


def as_json(reply: str, commands: Sequence[CommandDoc], tools: Sequence[ToolDoc] = ()) -> str:
    """An earlier reply or an example, as the json format would have it."""
    thought, call = from_text(reply, tools), None
    if command := thought.command:
        arguments = command.arguments if isinstance(command, CommandCall) else {}
        with suppress(Unreadable):
            arguments = arguments or command_arguments(command, shape_of(_parameters(command.name, commands)))
        call = {"name": command.name, "arguments": arguments}
    return json.dumps({"command": call, "say": thought.text}, ensure_ascii=False)


def _from_json(text: str, commands: Sequence[CommandDoc], tools: Sequence[ToolDoc]) -> Thought | None:
    try:
        # A reply that ran into max_tokens in the middle of its speech still names its command.
        reply = _JsonReply.model_validate(from_json(text[text.find("{") :].rstrip("` \n"), allow_partial=True))
    except ValueError:
        return None
    thought = from_text(storable(reply.say), tools)
    if reply.command is None:
        return thought
    if not _has_whole_arguments(text):  # cut short among the arguments, so 64 may have become 6
        return Thought(text="", command=CommandCall(reply.command.name[:80], None))
    return Thought(text=thought.text, command=_call(reply.command.name, reply.command.arguments, commands, tools))


def _has_whole_arguments(text: str) -> bool:
    brackets = re.sub(r'"(?:[^"\\]|\\.)*+"?', "", text[text.find("{") :])
    return brackets.count("{") - brackets.count("}") <= 1


def _from_tool_call(call: NativeToolCall, commands: Sequence[CommandDoc], tools: Sequence[ToolDoc]) -> CommandCall:
    try:
        return _call(call.name, _named_arguments.validate_json(call.arguments or "{}"), commands, tools)
    except ValidationError:
        return CommandCall(call.name[:80], None)


def _call(
    name: str, named: dict[str, JsonValue], commands: Sequence[CommandDoc], tools: Sequence[ToolDoc]
) -> CommandCall:
    if not _is_finite(named):
        return CommandCall(name[:80], None)
    if tool := _tool_named(name, tools):
        return CommandCall(tool.name, named)
    given = {key: storable(each) if isinstance(each, str) else each for key, each in named.items() if each is not None}
    parameters = list(_parameters(name, commands).get("properties", {}))
    arguments = {key: given[key] for key in parameters if key in given} | given
    return CommandCall(name.lstrip("!")[:80], arguments, is_in_order=list(arguments) == parameters[: len(arguments)])


def _is_finite(value: JsonValue) -> bool:
    """NaN and infinity would cross the bus as null, which stands for an argument that is left out."""
    if isinstance(value, dict | list):
        return all(map(_is_finite, value.values() if isinstance(value, dict) else value))
    return not isinstance(value, float) or math.isfinite(value)


def _tool_named(name: str, tools: Sequence[ToolDoc]) -> ToolDoc | None:
    key = command_key(name)
    return next((tool for tool in tools if command_key(tool.name) == key), None)


def _parameters(command: str, commands: Sequence[CommandDoc]) -> dict[str, Any]:
    return next((each.parameters for each in commands if command_key(each.name) == command_key(command)), {})
