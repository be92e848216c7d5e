"""The arguments of a tool or a command, by name. In text they stand in order, as name=value, or as one JSON object."""

import ast
import json
import re
import warnings
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from pydantic_core import from_json

from minehive_proto.agents.command_calls import CommandCall, Invocation
from minehive_proto.agents.command_text import ARGUMENT
from minehive_proto.tools.shapes import SchemaShape

_STRING = r'"(?:[^"\\]|\\.)*+"'
_NAMED = re.compile(rf"\s*+([^\W\d][\w.-]*+|{_STRING})\s*+([=:])")
_JSON_STRING = re.compile(rf"\s*+({_STRING})\s*+[,)]")
_OPENING = re.compile(r"""\s*+(["']?)(?=[\[{])""")
_STRING_OR_BRACKET = re.compile(rf"""{_STRING}|'(?:[^'\\]|\\.)*+'|[\[\]{{}}]""")
_CLOSING = re.compile(r"\s*+\)")
_WORDS = {"true": True, "false": False, "null": None, "none": None}
_CANNOT_BE_READ = "The arguments cannot be read."
_TOO_MANY = "The arguments are too many."


class Unreadable(ValueError):
    """Its text is a sentence for the caller."""


@dataclass(frozen=True)
class _Word:
    name: str | None
    text: str
    is_quoted: bool


def tool_arguments(call: Invocation, shape: SchemaShape) -> dict[str, Any]:
    """Of the types that the tool wants wherever they can be read so."""
    given = _given(call, shape)
    if shape.properties and not shape.is_open:
        _refuse_unknown(given, shape)
    return _fit_properties(given, shape)


def command_arguments(call: Invocation, shape: SchemaShape) -> dict[str, Any]:
    """Unless the first is named, written arguments are plain words with no escapes, as in Mindcraft."""
    if isinstance(call, CommandCall) or _begins_with_name(call.written, shape):
        given = {name: value for name, value in _given(call, shape).items() if value is not None}
        _refuse_unknown(given, shape)
    elif call.words is None or len(call.words) > len(shape.properties):
        raise Unreadable(_CANNOT_BE_READ if call.words is None else _TOO_MANY)
    else:
        given = dict(zip(shape.properties, call.words, strict=False))
    # As text, an object can be the params of !request, and true is not taken for the count 1.
    return {
        name: value
        if isinstance(value, str) or shape.properties[name].admits(value)
        else json.dumps(value, ensure_ascii=False)
        for name, value in _fit_properties(given, shape).items()
    }


def _begins_with_name(text: str, shape: SchemaShape) -> bool:
    named = _NAMED.match(text)
    return named is not None and named[2] == "=" and named[1] in shape.properties


def _given(call: Invocation, shape: SchemaShape) -> dict[str, Any]:
    if isinstance(call, CommandCall):
        if call.arguments is not None:
            return call.arguments
    elif not call.has_loose_words and (call.words is not None or call.written):
        return _by_name(_words(call.written or ")", shape), shape)
    raise Unreadable(_CANNOT_BE_READ)


def _refuse_unknown(given: dict[str, Any], shape: SchemaShape) -> None:
    for name in given:
        if not shape.name_of(name) and name not in shape.required:
            raise Unreadable(f"There is no argument {name[:40]!r}.")


def _words(text: str, shape: SchemaShape) -> list[_Word]:
    words: list[_Word] = []
    position = 0
    while not _CLOSING.match(text, position):
        name = None
        if named := _NAMED.match(text, position):
            key = str(_parsed(named[1])) if named[1].startswith('"') else named[1]
            if named[2] == "=" or shape.name_of(key):  # minecraft:stone is a value
                name, position = key, named.end()
        value, is_quoted, position = _value(text, position)
        words.append(_Word(name, value, is_quoted))
        if text[position - 1] == ")":
            break
    return words


def _value(text: str, position: int) -> tuple[str, bool, int]:
    """Its text, whether that was in quotes, and where the comma or bracket after it ends."""
    if found := _JSON_STRING.match(text, position):
        with suppress(ValueError):
            return from_json(found[1]), True, found.end()
    if opening := _OPENING.match(text, position):
        end = _end_of_brackets(text, opening.end())
        if after := re.compile(rf"{opening[1]}\s*+[,)]").match(text, end):
            return text[opening.end() : end], bool(opening[1]), after.end()
    if found := ARGUMENT.match(text, position):
        *quoted, bare = found.groups()
        value = bare.strip() if bare else next(each for each in quoted if each is not None)
        return value.replace("\\_", "_"), not bare, found.end()
    raise Unreadable(_CANNOT_BE_READ)


def _end_of_brackets(text: str, start: int) -> int:
    depth = 0
    for found in _STRING_OR_BRACKET.finditer(text, start):
        depth += (found[0] in ("[", "{")) - (found[0] in ("]", "}"))
        if depth == 0:
            return found.end()
    return len(text)


def _by_name(words: list[_Word], shape: SchemaShape) -> dict[str, Any]:
    if len(words) == 1 and words[0].name is None and _is_all_arguments(whole := _parsed(words[0].text), shape):
        return dict(whole)
    given: dict[str, Any] = {}
    in_order = iter(shape.names.values())
    for word in words:
        name = next(in_order, None) if word.name is None else shape.name_of(word.name) or word.name
        if name is None:
            raise Unreadable(_TOO_MANY)
        if name in given:
            raise Unreadable(f"The argument {name[:40]!r} is given twice.")
        given[name] = word.text if word.is_quoted else _bare(word.text, shape.properties.get(name, SchemaShape()))
    return given


def _is_all_arguments(value: Any, shape: SchemaShape) -> bool:
    """Otherwise an object is the value of the first argument."""
    if not isinstance(value, dict):
        return False
    first = next((shape.properties[name] for name in shape.names.values()), None)
    if first is None or not (first.admits(value) or first.admits("")):
        return True
    if not value or not all(map(shape.name_of, value)):
        return False
    return not all(map(first.name_of, value))


def _bare(text: str, shape: SchemaShape) -> Any:
    value = _parsed(text)
    if shape.kind == "string" and text != "null":  # "none" and 1.50 are texts
        return text
    return value if value is None or shape.admits(value) else text


def _parsed(text: str) -> Any:
    """As JSON, or as the Python that models often write instead. Else the text itself."""
    if text.lower() in _WORDS:
        return _WORDS[text.lower()]
    with suppress(ValueError):
        return from_json(text, allow_inf_nan=False)
    if text.startswith(("[", "{")):
        with suppress(ValueError, TypeError, SyntaxError, RecursionError, MemoryError), warnings.catch_warnings():
            warnings.simplefilter("ignore")  # of unknown escapes
            return from_json(json.dumps(ast.literal_eval(text)), allow_inf_nan=False)
    return text


def _fit(value: Any, shape: SchemaShape) -> Any:
    """What fits no type stays as it is, for the registry to refuse."""
    if isinstance(value, str) and (not shape.admits(value) or value.startswith(("[", "{"))):
        parsed = _parsed(value)
        value = parsed if shape.admits(parsed) else value
    if value is not None and not shape.admits(value):
        if "array" in shape.kinds:
            value = [value]
        elif "string" in shape.kinds and isinstance(value, int | float):
            value = json.dumps(value)
    if isinstance(value, list):
        return [_fit(each, shape.items) for each in value] if shape.items else value
    if isinstance(value, dict):
        return _fit_properties(value, shape)
    if isinstance(value, str) and value not in shape.choices:
        return next((each for each in shape.choices if isinstance(each, str) and each.lower() == value.lower()), value)
    return value


def _fit_properties(given: dict[str, Any], shape: SchemaShape) -> dict[str, Any]:
    """Models write null for what they leave out."""
    fitted = {}
    for word, value in given.items():
        if (name := shape.name_of(word)) is None:
            fitted[word] = value
        elif value is not None or name in shape.required or "null" in shape.properties[name].kinds:
            fitted[name] = _fit(value, shape.properties[name])
    return fitted
