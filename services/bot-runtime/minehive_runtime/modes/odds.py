"""Whether a fight is worth having. The figures are estimates for normal difficulty."""

from collections.abc import Iterable, Mapping

from minehive_runtime.body_link.frames import SeenMonster

# What each takes from a bot in a second of fighting. Most blows never land, since a bot's reach is the longer.
HARM = {
    "zombie": 0.3, "husk": 0.3, "zombie_villager": 0.3, "drowned": 0.4, "slime": 0.5, "silverfish": 0.3,
    "spider": 0.7, "phantom": 0.3, "enderman": 4.0, "creeper": 0.0,
}  # fmt: skip
UNKNOWN_HARM = 1.5
SHOT_HARM = {"drowned": 3.0, "witch": 2.0, "blaze": 1.5}
ARROW_HARM = 1.3
# Running from these only turns the bot's back on them.
TOO_FAST = ("enderman", "phantom")
# Health that a bot wants to have left after a fight.
MARGIN = 4
BLOCKS_PER_SECOND = 4
FIST = 1.8
# Damage a second.
WEAPONS = {
    "wooden_sword": 6, "golden_sword": 6, "stone_sword": 7.5, "iron_sword": 9, "diamond_sword": 10.5,
    "netherite_sword": 12, "_axe": 6, "_pickaxe": 3, "_shovel": 3,
}  # fmt: skip
# The share of harm that one piece takes away.
ARMOR = {"leather": 0.06, "golden": 0.1, "chainmail": 0.11, "iron": 0.14, "diamond": 0.19, "netherite": 0.19}
PIECES = ("helmet", "chestplate", "leggings", "boots")
BEHIND_SHIELD = 0.3
WITH_BOW = 0.5


def strength(gear: Iterable[str]) -> float:
    return max((damage for item in gear for kind, damage in WEAPONS.items() if item.endswith(kind)), default=FIST)


def has_bow(gear: Mapping[str, int]) -> bool:
    return "bow" in gear and "arrow" in gear


def expected_harm(gear: Mapping[str, int], allies: int, foes: Iterable[SeenMonster]) -> float:
    """The foes are killed one by one, nearest first, and each does harm until then. An ally counts as half a bot."""
    damage = strength(gear) * (1 + allies / 2)
    seconds = harm = 0.0
    for foe in sorted(foes, key=lambda foe: foe.distance):
        seconds += foe.health / damage + (foe.distance / BLOCKS_PER_SECOND if foe.shoots else 0)
        harm += seconds * _harm_per_second(foe, gear)
    stopped = sum(max(share * (f"{kind}_{piece}" in gear) for kind, share in ARMOR.items()) for piece in PIECES)
    return harm * (1 - stopped)


def should_fight(health: float, gear: Mapping[str, int], allies: int, foes: list[SeenMonster]) -> bool:
    return all(foe.name in TOO_FAST for foe in foes) or expected_harm(gear, allies, foes) <= health - MARGIN


def _harm_per_second(foe: SeenMonster, gear: Mapping[str, int]) -> float:
    if not foe.shoots:
        return HARM.get(foe.name, UNKNOWN_HARM)
    is_blocked = "shield" in gear and foe.name != "witch"
    return SHOT_HARM.get(foe.name, ARROW_HARM) * (BEHIND_SHIELD if is_blocked else WITH_BOW if has_bow(gear) else 1)
