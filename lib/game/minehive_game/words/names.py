"""Item and block names as people type them."""

import difflib
import re
from collections.abc import Collection, Iterator
from functools import cache
from typing import Literal

from minehive_game.data import GameData
from minehive_game.words.potions import potion_spelling

Kind = Literal["item", "block"]

MAX_NAME_CHARACTERS = 80
_SINGULAR_ENDINGS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("i", "us"))
_PLURAL_ENDINGS = (("", "s"), ("y", "ies"), ("f", "ves"))


class UnknownName(ValueError):
    def __init__(self, text: str, kind: str, nearest: list[str]) -> None:
        advice = f"Did you mean {either(nearest)}?" if nearest else "Use the game's own name, such as oak_log."
        super().__init__(f"There is no {kind} called {text.strip()[:MAX_NAME_CHARACTERS]!r}. {advice}")
        self.nearest = nearest


def item_name(text: str, game: GameData) -> str:
    return _find(text, game, "item")


def block_name(text: str, game: GameData) -> str:
    return _find(text, game, "block")


def either(names: Collection[str]) -> str:
    *others, last = names
    return f"{', '.join(others)} or {last}" if others else last


def spellings_of(text: str) -> list[str]:
    """The ids that the words may stand for, likeliest first."""
    bare = text.replace("\ufeff", "").strip().lower().removeprefix("minecraft:").replace("'", "")
    return list(_spellings(re.sub(r"[\s_-]+", "_", bare).strip("_")[:MAX_NAME_CHARACTERS]))


def known_name(text: str, game: GameData, kind: Kind = "item") -> str | None:
    """Much quicker to fail than `item_name`, which looks for what may have been meant."""
    spellings, names = spellings_of(text), _names(game, kind)
    joined = (_run_together(game, kind).get(spelling.replace("_", "")) for spelling in spellings)
    return next((spelling for spelling in spellings if spelling in names), None) or next(filter(None, joined), None)


def unknown_name(text: str, game: GameData, kind: Kind = "item") -> UnknownName:
    return UnknownName(text, kind, _nearest(spellings_of(text), _names(game, kind)))


def _find(text: str, game: GameData, kind: Kind) -> str:
    if name := known_name(text, game, kind):
        return name
    raise unknown_name(text, game, kind)


def _names(game: GameData, kind: Kind) -> Collection[str]:
    return game.items if kind == "item" else game.blocks


@cache
def _run_together(game: GameData, kind: Kind) -> dict[str, str]:
    return {name.replace("_", ""): name for name in _names(game, kind)}


def _spellings(typed: str) -> Iterator[str]:
    """The name as typed comes first, since brick and bricks are different items."""
    yield typed
    if potion := potion_spelling(typed):
        yield potion
    for old, new in _SINGULAR_ENDINGS + _PLURAL_ENDINGS:
        if typed.endswith(old):
            yield typed.removesuffix(old) + new
    if found := re.fullmatch("(.+?)s?_of_(.+)", typed):
        yield f"{found[1]}_of_{found[2]}"
        yield f"{found[2]}_{found[1]}"
    yield re.sub("^wood_", "wooden_", re.sub("^gold_", "golden_", typed)).removesuffix("s")


def _nearest(spellings: list[str], names: Collection[str]) -> list[str]:
    endings = tuple(f"_{spelling}" for spelling in spellings)
    kinds = [name for name in names if name.endswith(endings)]
    return kinds[:3] or difflib.get_close_matches(spellings[0], names, n=3, cutoff=0.7)
