"""Potions. The game has three items and tells the kinds apart by their data. Here each kind has its own name."""

from collections.abc import Collection

from minehive_game import versions
from minehive_game.corrections import RULES, fill, matching, pattern

WATER = "water"
KINDS: tuple[str, ...] = tuple(RULES["potions"].split())
"""By their numbers."""
BOTTLES = ("potion", "splash_potion", "lingering_potion")
FUEL = "blaze_powder"
BREWS_PER_FUEL = 20
BREWING_SECONDS = 20
_NEXT_BOTTLE = {"potion": ("gunpowder", "splash_potion"), "splash_potion": ("dragon_breath", "lingering_potion")}


def potion_name(kind: str, bottle: str = "potion") -> str:
    """Such as healing_splash_potion. Water goes by the bottle's own name."""
    return bottle if kind == WATER else f"{kind}_{bottle}"


def kinds_in(version: str) -> tuple[str, ...]:
    is_old = versions.protocols()[version] < versions.protocols()["1.21"]
    return KINDS[: KINDS.index("wind_charged")] if is_old else KINDS


def mixes(kinds: Collection[str], items: Collection[str]) -> dict[str, dict[str, str]]:
    """For each kind, what each ingredient makes of it."""
    found: dict[str, dict[str, str]] = {kind: {} for kind in kinds}
    for bases, ingredients, result in RULES["brewing"]:
        for base in filter(None, map(pattern(bases).fullmatch, kinds)):
            if (kind := fill(result, base)) in kinds:
                found[base[0]] |= dict.fromkeys(matching(ingredients, items), kind)
    for kind in kinds:
        better = {"redstone": f"long_{kind}", "glowstone_dust": f"strong_{kind}"}
        found[kind] |= {ingredient: result for ingredient, result in better.items() if result in kinds}
    return found


def brews(kinds: Collection[str], items: Collection[str]) -> dict[str, dict[str, str]]:
    """The same by the names of potions, with those that change the bottle last."""
    found: dict[str, dict[str, str]] = {}
    for kind, results in mixes(kinds, items).items():
        for bottle in BOTTLES:
            found[potion_name(kind, bottle)] = {each: potion_name(result, bottle) for each, result in results.items()}
        for bottle, (ingredient, following) in _NEXT_BOTTLE.items():
            found[potion_name(kind, bottle)][ingredient] = potion_name(kind, following)
    return found
