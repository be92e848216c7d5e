"""Reads corrections.json, whose own `about` entry explains the format."""

import json
import re
from collections.abc import Iterable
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
