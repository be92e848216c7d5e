"""Families of items, such as any_log, which a goal may name in place of one item."""

from collections import Counter
from collections.abc import Collection, Iterable

from minehive_game.corrections import matching, pattern
from minehive_proto.basics import Items

ANY = "any_"
_BY_ENDING = (
    "planks|leaves|sapling|wool|carpet|bed|banner|dye|concrete|concrete_powder|stained_glass|stained_glass_pane"
    "|glazed_terracotta|slab|stairs|door|trapdoor|fence|fence_gate|button|pressure_plate|seeds|mushroom"
    "|sword|pickaxe|axe|shovel|hoe|helmet|chestplate|leggings|boots"
)
_COOKED = "cooked_(beef|porkchop|chicken|mutton|rabbit)"
# Of two families that share a member, the later one has all members of the earlier.
FAMILIES = {ANY + name: f".*_{name}" for name in _BY_ENDING.split("|")} | {
    "any_carpet": "<colour>_carpet",
    "any_log": "<burning>_log|(crimson|warped)_stem",
    "any_boat": "<burning>_(boat|raft)",
    "any_sign": "(<tree>|bamboo)_sign",
    "any_sand": "(red_)?sand",
    "any_coal": "(char)?coal",
    "any_terracotta": "(<colour>_)?terracotta",
    "any_flower": "dandelion|poppy|blue_orchid|allium|azure_bluet|<colour>_tulip|oxeye_daisy|cornflower"
    "|lily_of_the_valley|sunflower|lilac|rose_bush|peony",
    "any_fish": "cod|salmon|tropical_fish|pufferfish",
    "any_meat": _COOKED,
    # What a player would pack: it stacks, does no harm, and needs no more cooking.
    "any_food": f"bread|{_COOKED}|cooked_(cod|salmon)|baked_potato|(golden_)?carrot|apple|beetroot|melon_slice"
    "|pumpkin_pie|cookie|dried_kelp|(sweet|glow)_berries",
}
_RANKS = {family: rank for rank, family in enumerate(FAMILIES, start=1)}


def members(name: str, items: Collection[str]) -> tuple[str, ...]:
    """Those of `items` that count as `name`, which may also be a single item."""
    return matching(FAMILIES[name], items) if name in FAMILIES else (name,) * (name in items)


def is_asked_for(item: str, goal: Iterable[str]) -> bool:
    return any(item == name or (name in FAMILIES and pattern(FAMILIES[name]).fullmatch(item)) for name in goal)


def spelt_out(goal: Items, items: Collection[str]) -> Items:
    """Every one of `items` that may serve the goal, with the most that it could take of it."""
    most = Counter[str]()
    for name, count in goal.items():
        most.update(dict.fromkeys(members(name, items) if name in FAMILIES else [name], count))
    return most


def allotted(goal: Items, have: Items) -> dict[str, Counter[str]]:
    """What counts towards each part of the goal. No item counts twice, and the choosiest part picks first."""
    left = Counter(have)
    parts = {name: Counter[str]() for name in goal}
    for name in sorted(goal, key=lambda name: _RANKS.get(name, 0)):
        for item in (name, *members(name, left)) if name in FAMILIES else (name,):
            if (count := min(left[item], goal[name] - parts[name].total())) > 0:
                parts[name][item] = count
                left[item] -= count
    return parts


def counted(goal: Items, have: Items) -> Items:
    """How much there is of each part of the goal, up to its count."""
    return {name: part.total() for name, part in allotted(goal, have).items() if part}


def filling(goal: Items, have: Items) -> Items:
    """The very items that count towards the goal."""
    items = Counter[str]()
    for part in allotted(goal, have).values():
        items.update(part)
    return dict(items)
