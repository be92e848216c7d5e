"""The docs of the functions that generated code may call."""

import re
from collections.abc import Collection, Sequence
from pathlib import Path

from pydantic import BaseModel, TypeAdapter

NEARLY_ALWAYS_NEEDED = ("skills.placeBlock", "skills.breakBlockAt", "skills.wait", "world.getPosition")


class Function(BaseModel):
    call: str
    purpose: str
    notes: str
    uses: list[str]
    """Jobs that it serves, for the search alone: players speak of things and ends, where docs speak of means."""


FUNCTIONS = TypeAdapter(dict[str, Function]).validate_json(Path(__file__).with_name("functions.json").read_bytes())


def search_texts(name: str) -> list[str]:
    """What a task is compared with. Arguments and notes would only blur it."""
    words = re.sub("(?=[A-Z])", " ", bare_name(name)).lower()
    return [f"{words}: {FUNCTIONS[name].purpose}", *FUNCTIONS[name].uses]


def docs_text(nearest: Sequence[str], allowed: Sequence[str]) -> str:
    shown = [name for name in dict.fromkeys([*nearest, *NEARLY_ALWAYS_NEEDED]) if name in allowed]
    lines = [f"{each.call} - {each.purpose} {each.notes}".strip() for each in map(FUNCTIONS.__getitem__, shown)]
    if others := [name for name in allowed if name not in shown]:
        lines.append(f"The other functions: {', '.join(others)}")
    return "\n".join(["Functions:", *lines])


def used_in(code: str, names: Collection[str]) -> list[str]:
    """By the bare name, which also finds `skills['stay']` and `const { stay } = skills`."""
    words = words_in(code)
    return [name for name in names if bare_name(name) in words]


def words_in(code: str) -> set[str]:
    return set(re.findall(r"\w+", code, re.ASCII))


def bare_name(name: str) -> str:
    return name.rpartition(".")[2]
