"""Reads corrections.json, whose own `about` entry explains the format."""

import json
import re
from collections.abc import Collection, Iterable
from functools import cache
from importlib.resources import files
from typing import Any

RULES: dict[str, Any] = json.loads(files("minehive_game").joinpath("corrections.json").read_bytes())


@cache
def pattern(text: str) -> re.Pattern[str]:
    return re.compile(re.sub(r"<(\w+)>", lambda word: f"(?:{RULES['words'][word[1]]})", text))


def matching(text: str, names: Iterable[str]) -> tuple[str, ...]:
    return tuple(filter(pattern(text).fullmatch, names))


def fill(template: str, found: re.Match[str]) -> str:
    return template.replace("{}", found[1]) if "{}" in template else template


def conversions(table: str, items: Collection[str]) -> dict[str, str]:
    """What each item becomes, by a table whose rows are [input, result]."""
    return {
        item: fill(result, found)
        for text, result in RULES[table]
        for item in items
        if (found := pattern(text).fullmatch(item)) and fill(result, found) in items
    }
