"""What a guest may be given for nothing."""

import re

from minehive_proto.basics import Items
from minehive_proto.cooperation.trust import TrustScore

CREDIT_SECONDS = 3600
# Names are free and trust is cheap, so all guests together get only this many times the credit of a stranger.
POOL = 4
LEAST_SCORE = 0.4
# At a score of 1.
MOST_CREDITS = 2
# Even the smallest gift takes a walk.
LEAST_COST = 4
# Whatever is not listed is never a gift.
_WORTH = {
    1: "dirt|sand|gravel|cobblestone|cobbled_deepslate|stone|granite|diorite|andesite|netherrack|stick|torch|flint"
    "|string|feather|bone|wheat|.*_(log|planks|sapling|seeds|wool)",
    2: "(char)?coal|apple|bread|carrot|(baked_)?potato|cookie|melon_slice|sweet_berries|leather|arrow|glass"
    "|(cooked_)?(beef|porkchop|mutton|chicken|cod|salmon)",
    4: "(iron|copper)_ingot|raw_(iron|copper)",
}


def worth(items: Items) -> int | None:
    """None if they are no gift."""
    each = [
        next((n * count for n, names in _WORTH.items() if re.fullmatch(names, item)), 0)
        for item, count in items.items()
    ]
    return max(sum(each), LEAST_COST) if all(each) else None


def credit_left(base: int, standing: TrustScore, spent: int, spent_by_all: int) -> int:
    if standing.shut_out or standing.score < LEAST_SCORE:
        return 0
    own = int(base * (1 + (MOST_CREDITS - 1) * max(2 * standing.score - 1, 0))) - spent
    left = min(own, POOL * base - spent_by_all)
    return left if left >= LEAST_COST else 0
