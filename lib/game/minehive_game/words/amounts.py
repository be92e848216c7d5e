"""Amounts as people say them: "two dozen", "half a stack", "a few"."""

import re

from minehive_game.data import GameData

_BELOW_TWENTY = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
sixteen seventeen eighteen nineteen"""
_UNITS = _BELOW_TWENTY.split()
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
_VALUES = {word: n for n, word in enumerate(_UNITS)} | {word: 20 + 10 * n for n, word in enumerate(_TENS)}
_NUMBER_WORD = re.compile(rf"\b(?:({'|'.join(_TENS)})[ -]({'|'.join(_UNITS[1:10])})|({'|'.join(_VALUES)}))\b")
_FACTORS = {"dozen": 12, "doz": 12, "hundred": 100, "thousand": 1000}
_MULTIPLE = re.compile(rf"\b(?:([0-9]{{1,4}}|an?) )?({'|'.join(_FACTORS)})s?\b(?: (?:and )?([0-9]{{1,2}})\b)?(?: of)?")
_PHRASES = [
    (re.compile(rf"\b(?:{said})\b"), meant)
    for said, meant in {
        "(?:a )?half(?: a|-a)?[ -]dozen": "6",
        "(?:a )?couple(?: of)?": "2",
        "(?:a )?few|several": "4",
        "(?:a )?handful(?: of)?": "5",
        "an? single": "1",
        "(?:full|whole|entire) (?=stack)": "",
        "(?:a |1 )?stack and a half": "1.5 stack",
        "([0-9]+) and a half stacks?": r"\1.5 stack",
        "(?:a )?half(?: of)?(?: a)?[ -]stack|1/2(?: a)? stack": "0.5 stack",
        "(?:a )?quarter(?: of)?(?: a)?[ -]stack": "0.25 stack",
        "an? (?:bunch|bit|little|little bit|lot|ton|load|pile) of|(?:lots|loads|tons|plenty) of|a bunch": "some",
    }.items()
]
_PRECIOUS = re.compile(r"diamond|emerald|netherite|ancient_debris|obsidian|ender_|blaze_|golden_|(iron|gold)_block")
_DEAR = re.compile(r"_ingot$|^raw_|leather$|wool$|^book|string|feather|flint$|^egg|apple")
_FOOD = re.compile(r"any_(food|meat|fish)|bread|cooked_|beef|porkchop|chicken|mutton|potato|carrot|^cod|salmon")
# Nobody who says "make furnace" wants sixteen.
_FURNISHING = re.compile(
    r"table|furnace|smoker|chest$|barrel|door|gate|anvil|bucket|campfire|cutter|compass|clock|sign"
)


def in_digits(words: str) -> str:
    """`words` are in lower case. A vague amount becomes "some", and part of a stack a decimal."""
    words = _NUMBER_WORD.sub(lambda found: str(sum(_VALUES[word] for word in found.groups() if word)), words)
    for said, meant in _PHRASES:
        words = said.sub(meant, words)
    return _MULTIPLE.sub(_multiplied, words)


def usual_amount(item: str, game: GameData, *, is_several: bool) -> int:
    """What a player who names no count would be content with."""
    if game.stack_size(item) == 1 or _FURNISHING.search(item):
        return 2 if is_several else 1
    if _PRECIOUS.search(item):
        return 3
    return 8 if _FOOD.search(item) or _DEAR.search(item) or game.stack_size(item) < 64 else 16


def _multiplied(found: re.Match[str]) -> str:
    times = int(found[1]) if found[1] and found[1].isdigit() else 1
    return str(times * _FACTORS[found[2]] + int(found[3] or 0))
