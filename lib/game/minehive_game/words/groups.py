"""Families and sets of items as people type them: "logs", "any bed", "iron armor"."""

import re

from minehive_game.data import GameData
from minehive_game.families import ANY
from minehive_game.words.names import spellings_of

_EVERYDAY_NAMES = {"wood": "log", "wooden_log": "log", "wood_log": "log", "wood_planks": "planks"} | {
    "wooden_planks": "planks",
    "cooked_meat": "meat",
    "cooked_food": "food",
    "pick": "pickaxe",
}
_UNCOUNTED = re.compile(r"\b(?:wood|food|meat|wool|fish|concrete|glass|terracotta|powder|sand|coal)$")
_ANY = re.compile(r"^(?:of_)?any_(?:(?:kind|sort|type|colou?r)_of_)?|_of_any_(?:kind|sort|type|colou?r)$")
_SETS = {
    "armor": ("helmet", "chestplate", "leggings", "boots"),
    "tool": ("pickaxe", "axe", "shovel", "hoe", "sword"),
}
_SET = re.compile(
    r"(?:(?:full|complete)_)?(?:(?:set|suit)s?_of_)?(?:full_)?(?P<material>[a-z]+)_(?P<kind>armou?r|tools"
    r"|tool(?=_?set))"
    r"(?:_?sets?)?"
)
_MATERIALS = {"wood": "wooden", "gold": "golden", "chain": "chainmail"}


def says_any(text: str) -> bool:
    return bool(_ANY.search(_typed(text)))


def without_any(text: str) -> str:
    return _ANY.sub("", _typed(text))


def is_uncounted(text: str) -> bool:
    """Nobody who asks for food means one piece."""
    return bool(_UNCOUNTED.search(text.replace("_", " ")))


def family_name(text: str, game: GameData) -> str | None:
    names = (ANY + _EVERYDAY_NAMES.get(each, each) for each in spellings_of(without_any(text).removeprefix("of_")))
    return next((name for name in names if name in game.families), None)


def set_pieces(text: str, game: GameData) -> tuple[str, ...]:
    """Empty if the words name no set of this game."""
    if not (found := _SET.fullmatch(_typed(text))):
        return ()
    material = _MATERIALS.get(found["material"], found["material"])
    pieces = tuple(f"{material}_{piece}" for piece in _SETS["tool" if "tool" in found["kind"] else "armor"])
    return pieces if all(piece in game.items or piece in game.families for piece in pieces) else ()


def _typed(text: str) -> str:
    return re.sub(r"[\s_-]+", "_", text.lower()).strip("_")
