"""Likeness of texts by the words they share. It needs no model."""

import math
import re
from collections import Counter
from collections.abc import Sequence

STEM_LETTERS = 5


def likeness_by_words(query: str, texts: Sequence[str]) -> list[float]:
    """0 for a text that shares no word. A rare word counts for more, and a long text for less."""
    asked = _stems(query)
    stems = [_stems(text) for text in texts]
    spread = Counter(stem for each in stems for stem in each & asked)
    return [
        sum(math.log(1 + len(texts) / spread[stem]) for stem in sorted(each & asked)) / math.log(len(each) + 2)
        for each in stems
    ]


def nearest_by_words(query: str, texts: Sequence[str]) -> list[int]:
    return ranked(likeness_by_words(query, texts))


def ranked(likeness: Sequence[float]) -> list[int]:
    """The indices of all texts, the nearest first."""
    return sorted(range(len(likeness)), key=lambda index: -likeness[index])


def _stems(text: str) -> set[str]:
    words = re.findall(r"[^\W_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", text).casefold())
    return {word.removesuffix("s")[:STEM_LETTERS] for word in words}
