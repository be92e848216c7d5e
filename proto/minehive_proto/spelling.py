"""Matches the keys that people type with the ones that they mean."""

import difflib
import json
import re
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from minehive_proto.basics import storable


def bare(name: str) -> str:
    return re.sub(r"[\s_!-]", "", name[:200]).lower()


def respelt(written: Mapping[str, Any], known: Collection[str]) -> dict[str, Any]:
    """`Max Tokens` and `maxTokens` become `max_tokens`, unless that key is there as well."""
    by_bare = {bare(name): name for name in known}
    result: dict[str, Any] = {}
    for key, value in written.items():
        meant = by_bare.get(bare(key), key)
        result[key if meant in written or meant in result else meant] = value
    return result


def suggestion(name: str, known: Iterable[str], cutoff: float = 0.75) -> str:
    """A sentence to append, or nothing."""
    by_bare = {bare(each): each for each in known}
    nearest = difflib.get_close_matches(bare(name), by_bare, n=1, cutoff=cutoff)
    return f" Did you mean {quoted(by_bare[nearest[0]])}?" if nearest else ""


def quoted(name: str) -> str:
    return json.dumps(storable(name[:60]), ensure_ascii=False)
