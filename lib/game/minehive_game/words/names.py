"""Item and block names as people type them."""

import difflib
import re
from collections.abc import Collection, Iterator

from minehive_game.data import GameData
from minehive_game.words.potions import potion_spelling

MAX_NAME_CHARACTERS = 80
_SINGULAR_ENDINGS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("i", "us"))
_PLURAL_ENDINGS = (("", "s"), ("y", "ies"), ("f", "ves"))


class UnknownName(ValueError):
    def __init__(self, text: str, kind: str, nearest: list[str]) -> None:
        advice = f"Did you mean {either(nearest)}?" if nearest else "Use the game's own name, such as oak_log."
        super().__init__(f"There is no {kind} called {text.strip()[:MAX_NAME_CHARACTERS]!r}. {advice}")
        self.nearest = nearest


def item_name(text: str, game: GameData) -> str:
    return _find(text, game.items, "item")


def block_name(text: str, game: GameData) -> str:
    return _find(text, game.blocks, "block")


def either(names: Collection[str]) -> str:
    *others, last = names
    return f"{', '.join(others)} or {last}" if others else last


def spellings_of(text: str) -> list[str]:
    """The ids that the words may stand for, likeliest first."""
    bare = text.replace("\ufeff", "").strip().lower().removeprefix("minecraft:").replace("'", "")
    return list(_spellings(re.sub(r"[\s_-]+", "_", bare).strip("_")[:MAX_NAME_CHARACTERS]))


def _find(text: str, names: Collection[str], kind: str) -> str:
    spellings = spellings_of(text)
    for spelling in spellings:
        if spelling in names:
            return spelling
    run_together = {name.replace("_", ""): name for name in names}
    for spelling in spellings:
        if name := run_together.get(spelling.replace("_", "")):
            return name
    raise UnknownName(text, kind, _nearest(spellings, names))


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
