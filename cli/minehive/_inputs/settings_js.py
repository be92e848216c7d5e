"""Reads the object in Mindcraft's settings.js as data. None of it is run."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import json5

from minehive._errors import BadInput
from minehive._inputs.json_file import read_bytes

MAX_VALUE_CHARACTERS = 20_000  # json5 is slow
_TOKEN = re.compile(
    r"""(?P<gap>\s+|//[^\r\n]*|/\*.*?(?:\*/|\Z))"""
    r"""|"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'|`(?:[^`\\]|\\.)*+`|[\w$.+-]+|\|\||\?\?|.""",
    re.DOTALL,
)
_OPENINGS = (["settings", "=", "{"], ["export", "default", "{"], ["module.exports", "=", "{"])


@dataclass
class Script:
    values: dict[str, Any] = field(default_factory=dict)
    computed: list[str] = field(default_factory=list)  # the keys whose value only running it would tell


def read_script(path: Path) -> Script:
    try:
        return parse_script(read_bytes(path, max_megabytes=1).decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise BadInput(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    except ValueError as error:
        raise BadInput(f"{path}: {error}") from None


def parse_script(source: str) -> Script:
    tokens = [found[0] for found in _TOKEN.finditer(source) if not found["gap"]]
    start = next((at + 3 for at in range(len(tokens)) if tokens[at : at + 3] in _OPENINGS), None)
    if start is None:
        raise ValueError("there is no `const settings = {...}` in it. Is it Mindcraft's settings.js?")
    script = Script()
    for entry in filter(None, _split(tokens[start:], ",")):
        key = entry[0].strip("\"'")
        if len(list(_split([*entry, "}"], ":"))) > 2 and "?" not in entry:
            raise ValueError(f"a comma is missing after the value of {key[:40]!r}. Add it.")
        try:
            script.values[key] = _literal(entry[2:] if entry[1:2] == [":"] else [])
        except (ValueError, RecursionError):
            script.computed.append(key)
    assigned = (token.removeprefix("settings.") for at, token in enumerate(tokens) if _assigns(tokens, at))
    script.computed += [key for key in assigned if key not in script.computed]
    for key in script.computed:
        script.values.pop(key, None)
    return script


def _literal(tokens: list[str]) -> Any:
    """Older versions write `process.env.MINECRAFT_PORT || 55916`, whose last part is the setting."""
    *overrides, fallback = _split([*tokens, "}"], "||", "??")
    text = " ".join(fallback)
    if len(text) > MAX_VALUE_CHARACTERS or not all(any(map(_is_variable, each)) for each in overrides):
        raise ValueError("not a literal")
    return json5.loads(text)


def _assigns(tokens: list[str], at: int) -> bool:
    """Whether a later line changes a setting, other than from the environment as Mindcraft's own lines do."""
    is_assignment = tokens[at].startswith("settings.") and tokens[at + 1 : at + 2] == ["="]
    return is_assignment and not any(map(_is_variable, tokens[max(0, at - 4) : at + 6]))


def _is_variable(token: str) -> bool:
    return token.startswith("process.env")


def _split(tokens: list[str], *separators: str) -> Iterator[list[str]]:
    """The parts between the outermost separators, up to the bracket that closes them all."""
    depth, part = 0, list[str]()
    for token in tokens:
        depth += (token in "{[(") - (token in "}])")
        if depth < 0:
            yield part
            return
        if depth == 0 and token in separators:
            yield part
            part = []
        else:
            part.append(token)
    raise ValueError("the settings never end. Add the missing }, ] or quote.")
