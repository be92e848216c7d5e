"""Slips of the finger. One counts only where it cannot well be another word: a break is no bread."""

from collections.abc import Iterable

LEAST_TO_MISS = 5
LEAST_TO_MISTAKE = 7
# Each is one slip from a word that bots know.
_OTHER_WORDS = """plan plans sick what bots power star stars stray boring sell sting spade strong stuck flower fellow
cars hair coma comma tough though through thought bead beads bother pear fiend chin chins sore tone
bling brig lather flow fallow stay stick stock bucked collet defeat chess cheat sweet seep steep
sheep there were whee making poison portion position form from quite trail trial felt dairy pace
pane back lime live salt last
say mind min hop cop her hers wit then they sand gave came made fell fetched blaze whit wait bear hare"""
_MEANT_AS_TYPED = frozenset(_OTHER_WORDS.split())
_KEYBOARD = ("qwertyuiop", "asdfghjkl", "zxcvbnm")


def corrected(word: str, known: Iterable[str], shortest: int = LEAST_TO_MISS) -> str:
    """The one known word that it is a slip for, or else the word itself.

    In a known word of fewer than `shortest` letters, only a swap or a doubled letter counts.
    """
    if word in _MEANT_AS_TYPED or not word.isalpha():
        return word
    meant = {each for each in known if each[0] == word[0] and _is_slip(word, each, shortest)}
    return min(meant, key=len) if len({each.removesuffix("s") for each in meant}) == 1 else word


def _is_slip(typed: str, word: str, shortest: int) -> bool:
    if typed == word or abs(len(typed) - len(word)) > 1 or len(word) < 3:
        return False
    is_long = len(word) >= shortest
    at = next((n for n, pair in enumerate(zip(typed, word, strict=False)) if pair[0] != pair[1]), None)
    if at is None:  # one more letter at the end makes "mined" of "mine"
        return typed == word + word[-1] or (len(typed) < len(word) and is_long)
    if len(typed) > len(word):
        return typed[at + 1 :] == word[at:] and (is_long or typed[at] == typed[at - 1])
    if len(typed) < len(word):
        return typed[at:] == word[at + 1 :] and is_long
    if typed[at + 1 :] == word[at + 1 :]:
        is_next_key = any(typed[at] + word[at] in row or word[at] + typed[at] in row for row in _KEYBOARD)
        return len(word) >= LEAST_TO_MISTAKE or (is_long and is_next_key)
    return typed[at : at + 2] == word[at : at + 2][::-1] and typed[at + 2 :] == word[at + 2 :]
