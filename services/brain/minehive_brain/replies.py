"""Reads a model's reply, in any of the three formats, as speech and at most one command."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, cast

from pydantic import BaseModel, JsonValue, TypeAdapter, ValidationError
from pydantic_core import from_json

from minehive_brain.asks import Completion, ToolCall
from minehive_proto.basics import MAX_TEXT_CHARACTERS, storable
from minehive_proto.command_text import Invocation, commands_in
from minehive_proto.profiles import command_key
from minehive_proto.thoughts import CommandDoc, Thought

_named_arguments: TypeAdapter[dict[str, JsonValue]] = TypeAdapter(dict[str, JsonValue])


class _JsonCommand(BaseModel):
    name: str
    arguments: dict[str, JsonValue] = {}


class _JsonReply(BaseModel):
    command: _JsonCommand | None
    say: str = ""


def reply_schema(commands: Sequence[CommandDoc]) -> dict[str, Any]:
    """The command comes first: a small model that has spoken tends to stop there."""

    def exactly(**properties: Any) -> dict[str, Any]:
        return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}

    calls = (
        exactly(name={"enum": [each.name]}, arguments=each.parameters | {"additionalProperties": False})
        for each in commands
    )
    return exactly(command={"anyOf": [{"type": "null"}, *calls]}, say={"type": "string"})


def read_reply(completion: Completion, commands: Sequence[CommandDoc], agent: str) -> Thought:
    """`!command` text counts in every format, since a model may fall back on it."""
    if completion.format == "json" and (thought := _from_json(completion.text, commands)):
        return thought
    thought = from_text(re.sub(rf"^(?:You|{agent}): ", "", completion.text))
    if completion.tool_call:
        return Thought(text=thought.text, command=_from_tool_call(completion.tool_call, commands))
    return thought


def from_text(reply: str) -> Thought:
    """What follows the first command is dropped: a model that writes on makes up the result."""
    command = next((found for found in commands_in(reply) if not found.is_mention), None)
    speech = re.sub(r"```\w*\s*$", "", reply[: command.start]).strip("`* \n") if command else reply
    return Thought(text=speech[:MAX_TEXT_CHARACTERS], command=command)


def as_text(thought: Thought) -> str:
    return f"{thought.text} {thought.command or ''}".strip() or "..."


def as_json(reply: str, commands: Sequence[CommandDoc]) -> str:
    thought, call = from_text(reply), None
    if command := thought.command:
        given = zip(_properties(command.name, commands).items(), command.arguments or [], strict=False)
        call = {"name": command.name, "arguments": {name: _typed(value, schema) for (name, schema), value in given}}
    return json.dumps({"command": call, "say": thought.text}, ensure_ascii=False)


def _typed(value: str, schema: dict[str, Any]) -> JsonValue:
    with suppress(ValueError):
        return value if schema.get("type") == "string" else cast(JsonValue, from_json(value, allow_inf_nan=False))
    return value


def _from_json(text: str, commands: Sequence[CommandDoc]) -> Thought | None:
    try:
        # A reply that ran into max_tokens in the middle of its speech still names its command.
        reply = _JsonReply.model_validate(from_json(text[text.find("{") :].rstrip("` \n"), allow_partial=True))
    except ValueError:
        return None
    thought = from_text(storable(reply.say))
    if reply.command is None:
        return thought
    if not re.search(r"\}\s*[,}]", text):  # cut short among the arguments, so 64 may have become 6
        return Thought(text="", command=Invocation(reply.command.name[:80], None, 0))
    return Thought(text=thought.text, command=_in_order(reply.command.name, reply.command.arguments, commands))


def _from_tool_call(call: ToolCall, commands: Sequence[CommandDoc]) -> Invocation:
    try:
        return _in_order(call.name, _named_arguments.validate_json(call.arguments or "{}"), commands)
    except ValidationError:
        return Invocation(call.name[:80], None, 0)


def _in_order(command: str, named: dict[str, JsonValue], commands: Sequence[CommandDoc]) -> Invocation:
    given = {name: value for name, value in named.items() if value is not None}
    values = [given.pop(name, each.get("default")) for name, each in _properties(command, commands).items() if given]
    return Invocation(command.lstrip("!")[:80], None if given else _words(values), 0)


def _properties(command: str, commands: Sequence[CommandDoc]) -> dict[str, Any]:
    return next(
        (each.parameters["properties"] for each in commands if command_key(each.name) == command_key(command)), {}
    )


def _words(values: list[JsonValue]) -> list[str] | None:
    while values and values[-1] is None:
        values = values[:-1]
    if not all(isinstance(value, str | int | float) for value in values):
        return None
    return [storable(value) if isinstance(value, str) else json.dumps(value) for value in values]
