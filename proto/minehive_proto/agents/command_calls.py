"""A command or a tool, called with JSON values by name. They reach it as they are, and are never read from text."""

import json
import re
from dataclasses import dataclass
from typing import Any

from minehive_proto.agents.command_text import WrittenCommand, find_command


@dataclass(frozen=True)
class CommandCall:
    name: str
    arguments: dict[str, Any] | None  # None if the model's JSON was broken or cut short
    is_in_order: bool = False  # they are the command's first parameters, with none skipped

    @property
    def words(self) -> list[str] | None:
        """For comparing and showing calls."""
        if self.arguments is None:
            return None
        return [value if isinstance(value, str) else _json(value) for value in self.arguments.values()]

    def __str__(self) -> str:
        """For people and for the conversation: as a player would write it, or with names if that would be misread."""
        short = str(WrittenCommand(self.name, self.words))
        if not self.arguments or (self.is_in_order and (found := find_command(short)) and found.words == self.words):
            return short
        pairs = (f"{_name(key)}={_json(value)}" for key, value in self.arguments.items())
        return f"!{self.name}({', '.join(pairs)})"


Invocation = CommandCall | WrittenCommand


def as_written(invocation: Invocation) -> str:
    """With its arguments, also where they can be read only with a schema."""
    if isinstance(invocation, WrittenCommand) and invocation.words is None:
        return f"!{invocation.name}({invocation.written}"
    return str(invocation)


def _name(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z_]\w*", key) else _json(key)


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
