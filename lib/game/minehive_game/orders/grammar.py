"""Loads the rules of grammar.txt."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import cast

from minehive_game.orders.wishes import Kind
from minehive_game.words.goals import GETTING
from minehive_game.words.points import POINT

_KEY_WORDS = """come here follow following stay wait stop guard protect defend sleep give bring make craft build gather
collect fetch mine chop where inventory chest away everything store deposit please have what some stack dozen your the
and get put you with there carrying house need grab smelt attack back over stand watch empty find hand drop"""
KEY_WORDS = frozenset(_KEY_WORDS.split())
"""A slip is looked for only among the words that carry an order."""
VERBS = re.compile(f"(?:{GETTING}|give|bring|build|put|store)\\b")


@dataclass(frozen=True)
class Rule:
    kind: Kind
    pattern: re.Pattern[str]
    weakness: int
    """The number of question marks before it."""


@cache
def rules() -> list[Rule]:
    parts, kind, found = {"GETTING": GETTING, "XYZ": POINT}, "", []
    for line in re.sub(r"\n +", "", Path(__file__).with_suffix(".txt").read_text(encoding="utf-8")).splitlines():
        if heading := re.fullmatch(r"\[(\w+)\]", line):
            kind = heading[1]
        elif part := re.fullmatch("([A-Z_]+) = (.+)", line):
            parts[part[1]] = _expanded(part[2], parts)
        elif line and not line.startswith("#"):
            rule = line.lstrip("?")
            found.append(Rule(cast(Kind, kind), re.compile(_expanded(rule.lstrip(), parts)), len(line) - len(rule)))
    return found


def _expanded(rule: str, parts: dict[str, str]) -> str:
    pattern = re.sub(r"\((?![?<])", "(?:", rule).replace("(<", "(?P<")
    return re.sub(r"\{([A-Z_]+)\}", lambda name: f"(?:{parts[name[1]]})", pattern)
