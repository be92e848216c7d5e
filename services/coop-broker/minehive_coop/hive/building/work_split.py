"""Who lays what, and who hands what to whom."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from minehive_game.data import INVENTORY_SLOTS, GameData
from minehive_game.spots import Spot, spot_of
from minehive_proto.basics import Items
from minehive_proto.skills.giving import Give
from minehive_proto.world.blueprints import Cell

# Fewer blocks of a kind are not worth another bot's walk.
SMALLEST_SHARE = 4
# A handover takes two bots about as long as laying this many blocks.
SMALLEST_GIFT = 32
FREE_SLOTS = 3
# One failure is often only somebody in the way, and for a gift the whole team has to come down.
FAILURES_BEFORE_A_GIFT = 2
# Below 1, so that a square is not cut one way on this level and the other way on the next.
LONGER = 0.75

T = TypeVar("T")


def split(cells: Sequence[Cell], stocks: Mapping[str, Items | None]) -> dict[str, list[Cell]]:
    """Even shares of neighbouring cells, within what each bot holds. A stock of None has no end."""
    kinds: defaultdict[tuple[str | None, int], list[Cell]] = defaultdict(list)
    shares: dict[str, list[Cell]] = {bot: [] for bot in stocks}
    able = [
        bot
        for bot, stock in stocks.items()
        if stock is None or any(stock.get(c.item or "") or not c.item for c in cells)
    ]
    for bot, patch in patches(cells, sorted(able), lambda cell: spot_of(cell.position)).items():
        left = None if (stock := stocks[bot]) is None else Counter(stock)
        for cell in sorted(patch, key=lambda cell: -cell.count):
            if left is not None and cell.item:
                if left[cell.item] < cell.count:
                    kinds[cell.item, cell.count].append(cell)
                    continue
                left[cell.item] -= cell.count
            shares[bot].append(cell)

    def held(item: str | None, count: int) -> dict[str, int]:
        """For how many cells."""
        counts = {
            bot: len(cells) if stock is None or not item else _spare(stock, shares[bot], item) // count
            for bot, stock in stocks.items()
        }
        return {bot: count for bot, count in counts.items() if count > 0}

    # Of the cells whose own bot lacks their block, what few can lay is given out first.
    for kind in sorted(kinds, key=lambda kind: (-kind[1], len(held(*kind)), len(kinds[kind]))):
        strip = sorted(kinds[kind], key=lambda cell: (cell.position.x, cell.position.z, cell.position.y))
        quotas = _quotas(len(strip), held(*kind), Counter({bot: len(share) for bot, share in shares.items()}))
        for bot in sorted(quotas):
            shares[bot] += strip[: quotas[bot]]
            del strip[: quotas[bot]]
    return shares


def patches(things: Sequence[T], bots: Sequence[str], spot: Callable[[T], Spot]) -> dict[str, Sequence[T]]:
    """Halves them along their longer side, and again. So a bot's patch lies much the same on each level."""
    bots = bots[: math.ceil(len(things) / SMALLEST_SHARE)]
    if len(bots) <= 1:
        return dict.fromkeys(bots, things)
    xs, _, zs = zip(*map(spot, things), strict=True)
    is_along_x = max(xs) - min(xs) >= LONGER * (max(zs) - min(zs))
    row = sorted(things, key=lambda thing: spot(thing)[:: 2 if is_along_x else -2])
    half = len(bots) // 2
    middle = len(row) * half // len(bots)
    return patches(row[:middle], bots[:half], spot) | patches(row[middle:], bots[half:], spot)


def _spare(stock: Items, share: Sequence[Cell], item: str) -> int:
    return stock.get(item, 0) - sum(cell.count for cell in share if cell.item == item)


def reassign(
    shares: Mapping[str, list[Cell]], stocks: Mapping[str, Items | None], failures: Callable[[Cell], Counter[str]]
) -> tuple[dict[str, list[Cell]], list[tuple[str, Give]]]:
    """Moves each cell to the bot that has failed at it least. Also returns the gifts without which some cannot move."""
    moved = {bot: list(cells) for bot, cells in shares.items()}
    gifts: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)

    def lacks(bot: str, cell: Cell) -> bool:
        stock = stocks[bot]
        return bool(cell.item and stock is not None and _spare(stock, moved[bot], cell.item) < cell.count)

    for bot, cell in [(bot, cell) for bot, cells in shares.items() for cell in cells if failures(cell)[bot]]:
        failed = failures(cell)
        takers = sorted((other for other in shares if failed[other] < failed[bot]), key=failed.__getitem__)
        if taker := next((other for other in takers if not lacks(other, cell)), None):
            moved[bot].remove(cell)
            moved[taker].append(cell)
        elif takers and cell.item and failed.total() >= FAILURES_BEFORE_A_GIFT:
            gifts[bot, takers[0]][cell.item] += cell.count
    return moved, _as_gifts(gifts)


def _as_gifts(items: Mapping[tuple[str, str], Items]) -> list[tuple[str, Give]]:
    return [(giver, Give(player=taker, items=dict(given))) for (giver, taker), given in items.items()]


def _quotas(count: int, held: dict[str, int], loads: Counter[str]) -> Counter[str]:
    quotas = Counter[str]()
    while count and (able := [bot for bot in held if quotas[bot] < held[bot]]):
        bot = min(able, key=lambda bot: loads[bot] + quotas[bot])
        part = min(SMALLEST_SHARE, count, held[bot] - quotas[bot])
        quotas[bot] += part
        count -= part
    return quotas


def handovers(needs: Items, stocks: Mapping[str, Items], game: GameData) -> list[tuple[str, Give]]:
    """Spreads each plentiful material evenly, or its holder would lay whole levels alone. Returns givers and gifts."""
    after = {bot: Counter(stock) for bot, stock in stocks.items()}
    gifts: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for item, needed in needs.items():
        usable = min(needed, sum(stock.get(item, 0) for stock in stocks.values()))
        fair = usable // max(1, min(len(stocks), usable // SMALLEST_GIFT))
        for taker in sorted(after, key=lambda bot: sum((after[bot] & Counter(needs)).values())):
            giver = max(after, key=lambda bot: after[bot][item])
            room = (INVENTORY_SLOTS - FREE_SLOTS - game.slots(after[taker])) * game.stack_size(item)
            count = min(fair - after[taker][item], min(after[giver][item], usable) - fair, room)
            if count >= SMALLEST_GIFT:
                gifts[giver, taker][item] += count
                after[giver][item] -= count
                after[taker][item] += count
    return _as_gifts(gifts)


def next_load(items: Sequence[str], slots: int, game: GameData) -> Items:
    """As many of the items, in their order, as fit in that many slots."""
    load = Counter[str]()
    for item in items:
        slots -= load[item] % game.stack_size(item) == 0
        if slots < 0:
            break
        load[item] += 1
    return dict(load)
