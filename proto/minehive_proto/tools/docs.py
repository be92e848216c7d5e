"""What people and models are told of a tool. Its own words are another program's, and so are made harmless."""

import json
from functools import cached_property
from typing import Any

from minehive_proto.agents.command_text import harmless
from minehive_proto.tools.calls import Tool
from minehive_proto.tools.shapes import SchemaShape, shape_of

MAX_SUMMARY_CHARACTERS = 600
MAX_NOTE_CHARACTERS = 160
MAX_CHOICES_CHARACTERS = 400
MAX_NESTING = 3

_BRACKETS = {"array": "[{}]", "object": "{{{}}}", "integer": "{}", "number": "{}", "boolean": "{}"}


class ToolDoc:
    def __init__(self, tool: Tool) -> None:
        self.tool = tool
        self.name = tool.name

    @cached_property
    def shape(self) -> SchemaShape:
        return shape_of(self.tool.parameters)

    @cached_property
    def summary(self) -> str:
        return one_line(self.tool.description, MAX_SUMMARY_CHARACTERS)

    @cached_property
    def form(self) -> str:
        shape = self.shape
        shown = [
            _BRACKETS.get(shape.properties[name].kind or "", '"{}"').format(label) + _mark(name, shape)
            for label, name in shape.names.items()
        ]
        return f"!{self.name}({', '.join(shown)})" if shown else f"!{self.name}"

    def line(self, characters: int) -> str:
        """Its form, its description and its arguments. In a short line the description gives way first."""
        notes = (_note(label, self.shape.properties[name]) for label, name in self.shape.names.items())
        arguments = "; ".join(filter(None, notes))
        room = max(characters - len(self.form) - len(arguments) - 4, characters // 4)
        return _cut(f'{self.form} "{_cut(self.summary, room)}" {arguments}'.strip(), characters)

    def schema(self, *, described: bool) -> dict[str, Any]:
        """With only the keywords that every model provider takes. What they cannot express is JSON in a string."""
        return _object_schema(self.shape, 0, described)


def one_line(text: str, characters: int) -> str:
    printable = "".join(letter if letter.isprintable() else " " for letter in text[: 4 * characters])
    return _cut(harmless(" ".join(printable.replace('"', "'").split())), characters)


def _cut(text: str, characters: int) -> str:
    return text if len(text) <= characters else f"{text[: characters - 3]}..."


def _mark(name: str, shape: SchemaShape) -> str:
    return "" if name in shape.required else "?"


def _note(label: str, shape: SchemaShape) -> str:
    kind = _signature(shape, 1)
    note = ", ".join(filter(None, ["" if kind == "string" else kind, _remark(shape)]))
    return note and f"{label}: {note}"


def _remark(shape: SchemaShape) -> str:
    default = "" if shape.default in (None, "") else f"(default {one_line(json.dumps(shape.default), 40)})"
    return f"{one_line(shape.description, MAX_NOTE_CHARACTERS)} {default}".strip()


def _signature(shape: SchemaShape, depth: int) -> str:
    if choices := _choices(shape):
        return "|".join(json.dumps(choice, ensure_ascii=False) for choice in choices)
    if shape.kind == "array" and shape.items and depth <= MAX_NESTING:
        return f"[{_signature(shape.items, depth + 1)}]"
    if shape.kind == "object" and shape.properties and depth <= MAX_NESTING:
        members = (
            f"{label}{_mark(name, shape)}: {_signature(shape.properties[name], depth + 1)}"
            for label, name in shape.names.items()
        )
        return f"{{{', '.join(members)}}}"
    return one_line("|".join(sorted(shape.kinds - {"null"})), 60) or "any"


def _choices(shape: SchemaShape) -> list[Any]:
    """None unless all can be shown as they are."""
    choices = [choice for choice in shape.choices if choice is not None]
    is_plain = all(
        isinstance(each, int | float) or (isinstance(each, str) and each and each == one_line(each, 60))
        for each in choices
    )
    return list(dict.fromkeys(choices)) if is_plain and len(str(choices)) <= MAX_CHOICES_CHARACTERS else []


def _object_schema(shape: SchemaShape, depth: int, described: bool) -> dict[str, Any]:
    properties = {label: _schema(shape.properties[name], depth + 1, described) for label, name in shape.names.items()}
    required = [label for label, name in shape.names.items() if name in shape.required]
    return {"type": "object", "properties": properties, "required": required}


def _schema(shape: SchemaShape, depth: int, described: bool) -> dict[str, Any]:
    schema: dict[str, Any]
    hint = ""
    if shape.kind == "string":
        choices = [choice for choice in _choices(shape) if isinstance(choice, str)]
        schema = {"type": "string"} | ({"enum": choices} if choices else {})
    elif shape.kind in ("integer", "number", "boolean"):  # Gemini takes an enum of strings only
        schema, hint = {"type": shape.kind}, _signature(shape, depth) if _choices(shape) else ""
    elif shape.kind == "array" and shape.items and depth <= MAX_NESTING:
        schema = {"type": "array", "items": _schema(shape.items, depth + 1, described)}
    elif shape.kind == "object" and shape.properties and depth <= MAX_NESTING:
        schema = _object_schema(shape, depth, described)
    else:
        manner = "text or JSON" if shape.admits("") else "as JSON"
        schema, hint = {"type": "string"}, f"({_signature(shape, depth)}, {manner})"
    description = f"{_remark(shape)} {hint}".strip()
    return schema | ({"description": description} if described and description else {})
