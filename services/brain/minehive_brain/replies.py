"""Reads a model's reply, in any of the three formats, as speech and at most one command."""

import json
import re
from collections.abc import Sequence
from typing import Any

from pydantic import BaseModel, JsonValue, TypeAdapter, ValidationError
from pydantic_core import from_json

from minehive_brain.asks import Completion, ToolCall
from minehive_proto.basics import MAX_TEXT_CHARACTERS, storable
from minehive_proto.command_text import Invocation, commands_in
from minehive_proto.profiles import command_key
from minehive_proto.thoughts import CommandDoc, Thought

NO_COMMAND = "none"

_named_arguments: TypeAdapter[dict[str, JsonValue]] = TypeAdapter(dict[str, JsonValue])


class _JsonReply(BaseModel):
    command: str | None
    arguments: list[JsonValue] = []
    say: str = ""


def reply_schema(commands: Sequence[CommandDoc]) -> dict[str, Any]:
    """The command comes first: a small model that has spoken tends to stop there."""
    scalar = {"anyOf": [{"type": kind} for kind in ("string", "number", "boolean")]}
    most = max((len(command.parameters["properties"]) for command in commands), default=0)
    properties = {
        "command": {"type": "string", "enum": [NO_COMMAND, *(command.name for command in commands)]},
        "arguments": {"type": "array", "items": scalar, "maxItems": most},
        "say": {"type": "string"},
    }
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


def read_reply(completion: Completion, commands: Sequence[CommandDoc], agent: str) -> Thought:
    """`!command` text counts in every format, since a model may fall back on it."""
    if completion.format == "json" and (thought := _from_json(completion.text)):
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


def as_json(reply: str) -> str:
    thought = from_text(reply)
    name, arguments = (thought.command.name, thought.command.arguments) if thought.command else (NO_COMMAND, [])
    typed = [
        json.loads(value) if re.fullmatch(r"-?(0|[1-9][0-9]{0,15})|true|false", value) else value
        for value in arguments or []
    ]
    return json.dumps({"command": name, "arguments": typed, "say": thought.text}, ensure_ascii=False)


def _from_json(text: str) -> Thought | None:
    try:
        # A reply that ran into max_tokens in the middle of its speech still names its command.
        reply = _JsonReply.model_validate(from_json(text[text.find("{") :].rstrip("` \n"), allow_partial=True))
    except ValueError:
        return None
    if '"arguments"' in text and not re.search(r"\]\s*[,}]", text):  # cut short among them: 64 may have become 6
        return Thought(text="", command=Invocation((reply.command or "")[:80], None, 0))
    if command_key(reply.command or "") in ("", NO_COMMAND):
        return from_text(storable(reply.say))
    command = Invocation((reply.command or "").lstrip("!")[:80], _words(reply.arguments), 0)
    return Thought(text=from_text(storable(reply.say)).text, command=command)


def _from_tool_call(call: ToolCall, commands: Sequence[CommandDoc]) -> Invocation:
    known = (each for each in commands if command_key(each.name) == command_key(call.name))
    properties: dict[str, Any] = next((each.parameters["properties"] for each in known), {})
    try:
        given = {k: v for k, v in _named_arguments.validate_json(call.arguments or "{}").items() if v is not None}
    except ValidationError:
        return Invocation(call.name[:80], None, 0)
    values = [given.pop(name, schema.get("default")) for name, schema in properties.items() if given]
    return Invocation(call.name[:80], None if given else _words(values), 0)


def _words(values: list[JsonValue]) -> list[str] | None:
    while values and values[-1] is None:
        values = values[:-1]
    if not all(isinstance(value, str | int | float) for value in values):
        return None
    return [storable(value) if isinstance(value, str) else json.dumps(value) for value in values]
