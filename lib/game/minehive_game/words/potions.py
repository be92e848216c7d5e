"""Potions as people type them: "splash potions of healing II", "long speed potion", "water bottle"."""

from minehive_game.potions import BOTTLES, potion_name

_GRADES = dict.fromkeys(("long", "extended"), "long_") | dict.fromkeys(("strong", "ii"), "strong_")
_FILLERS = ("of", "the", "instant", "potion", "potions")
_EFFECTS = {"speed": "swiftness", "health": "healing", "damage": "harming", "jump_boost": "leaping"} | {
    "regen": "regeneration",
    "fire_res": "fire_resistance",
    "wind_charging": "wind_charged",
    "infestation": "infested",
}


def potion_spelling(typed: str) -> str | None:
    """`typed` is in lower case, with underscores. The name may be that of no potion."""
    words = typed.split("_")
    if {word.removesuffix("s") for word in words} - {"of"} == {"water", "bottle"}:
        return BOTTLES[0]
    if "potion" not in words and "potions" not in words:
        return None
    bottle = next((each for each in BOTTLES if each.removesuffix("_potion") in words and each != "potion"), "potion")
    grade = "".join(_GRADES.get(word, "") for word in words)
    kind = "_".join(word for word in words if word not in (*_FILLERS, *_GRADES, bottle.split("_")[0]))
    return potion_name(grade + _EFFECTS.get(kind, kind), bottle) if kind else None
