"""Which of a bot's items a player means."""

from collections import Counter
from collections.abc import Sequence

from minehive_game.data import GameData
from minehive_game.families import members
from minehive_game.orders.wishes import Wanted
from minehive_proto.basics import Items

# "Your iron" may not be smelted yet.
_ALSO_CALLED = {
    "iron_ingot": ("raw_iron",),
    "gold_ingot": ("raw_gold",),
    "copper_ingot": ("raw_copper",),
    "raw_iron": ("iron_ore",),
    "stone": ("cobblestone",),
    "coal": ("charcoal",),
    "any_fish": ("cooked_cod", "cooked_salmon"),
    "any_meat": ("beef", "porkchop", "chicken", "mutton"),
    "any_food": ("beef", "porkchop", "mutton", "potato", "golden_apple"),
} | {meat: (f"cooked_{meat}",) for meat in ("beef", "porkchop", "chicken", "mutton", "cod", "salmon")}


def kinds_meant(item: str, stock: Items, *, is_loose: bool) -> Items:
    """What the stock has of an item or family, the largest heap first. `is_loose` admits what goes by the same word."""
    others = [kind for name in _ALSO_CALLED.get(item, ()) if is_loose for kind in members(name, stock)]
    return dict(Counter({kind: stock[kind] for kind in members(item, stock) or others}).most_common())


def share_out(wanted: Sequence[Wanted], stock: Items, game: GameData, *, takes_all: bool) -> tuple[Items, list[Wanted]]:
    """What the stock can serve, and the rest. With `takes_all`, a name with no amount means all that there is of it."""
    found, left, lacking = Counter[str](), Counter(stock), []
    for each in wanted:
        entry, kinds = each.entry, Counter(kinds_meant(each.entry.item, dict(+left), is_loose=each.entry.count is None))
        is_open = entry.count is None
        is_all = each.is_all or (takes_all and is_open and not entry.says_some)
        count = kinds.total() if is_all else min(entry.amount(game), kinds.total()) if is_open else entry.amount(game)
        if not 0 < count <= kinds.total():
            lacking.append(each)
            continue
        for kind, held in kinds.items():
            part = min(held, count)
            found[kind], left[kind], count = found[kind] + part, left[kind] - part, count - part
    return dict(+found), lacking
