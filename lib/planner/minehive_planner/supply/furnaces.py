"""The furnaces of one bot's bill: how many, which ones, and what they burn."""

import math
from collections import Counter

from minehive_game.smelting import SMELT_TICKS
from minehive_planner import timing
from minehive_planner.chores import Chore, Making, OwnFurnace, Unloading
from minehive_planner.scene import Cache, Stuck, smelts_in
from minehive_planner.supply.ledger import Ledger, Path
from minehive_planner.supply.stock import NEAR_SECONDS
from minehive_planner.way import FUEL_INSIDE, Way
from minehive_proto.skills.building import PlaceBlock

# What one more furnace has to save, if it stands already and if it has to be made.
STANDING_SECONDS = 6.0
BUILDING_SECONDS = 9.0
MOST_FURNACES = 8
# For less, two furnaces always beat a smoker.
LARGE_BATCH = 64


class Furnaces:
    def __init__(self, bill: Ledger) -> None:
        self._bill = bill
        self._game = bill.scene.game
        self.own_furnaces: list[OwnFurnace] = []

    def smelt(self, way: Way, runs: int, path: Path) -> None:
        (choices,) = way.needs
        own_furnaces = self._own_furnaces(way, runs)
        shares = Counter[OwnFurnace]()
        for _ in range(runs):
            shares[min(own_furnaces, key=lambda each: (shares[each] + 1) * way.waits[each.block])] += 1
        for own_furnace, share in shares.items():
            after: set[Chore] = set()
            for item, count in self._bill.need(choices, share, after, path).items():
                while count:
                    count -= self._load(way, own_furnace, item, min(count, self._game.stack_size(item)), after, path)

    def load(self, way: Way, item: str, count: int, fuel: str) -> None:
        """As the integer programme dictates."""
        after: set[Chore] = set()
        self._bill.need((item,), count, after)
        while count:
            own_furnace = self._fuelled(way) if fuel == FUEL_INSIDE else self._own_furnaces(way, 1)[0]
            count -= self._load(way, own_furnace, item, min(count, 48), after, (), fuel)

    def _load(
        self, way: Way, own_furnace: OwnFurnace, item: str, count: int, after: set[Chore], path: Path, fuel: str = ""
    ) -> int:
        """Gives how many went in: what the fuel inside or one stack of fuel lasts for."""
        load = Making(way, count, own_furnace=own_furnace, after=set(after))
        if own_furnace.fuel_for:
            count = min(count, own_furnace.fuel_for)
            # What is left of a burning coal is lost when the furnace runs empty.
            own_furnace.fuel_for = max(0, own_furnace.fuel_for - 8 * math.ceil(count / 8))
        else:
            fuel = fuel or self._fuel(way, count, path)
            ticks = self._game.fuels[fuel]
            count = min(count, self._game.stack_size(fuel) * ticks // SMELT_TICKS)
            load.fuel = self._bill.need((fuel,), math.ceil(count * SMELT_TICKS / ticks), load.after, path)
        load.runs, load.items = count, Counter({item: count})
        load.after |= own_furnace.last
        self._bill.add(load)
        unload = self._bill.add(Unloading(own_furnace, after={load}, items=Counter({way.result: count})))
        own_furnace.last = {unload}
        self._bill.stock.add(way.result, count, unload)
        return count

    def _fuel(self, way: Way, smelts: int, path: Path) -> str:
        bill = self._bill

        def count(fuel: str) -> int:
            return min(self._game.stack_size(fuel), math.ceil(smelts * SMELT_TICKS / self._game.fuels[fuel]))

        def seconds(fuel: str) -> float:
            if bill.stock.count(fuel, afar=bill.style.borrows) >= count(fuel):
                return count(fuel) * min(1.0, bill.prices.item(fuel).each) / 10
            price = bill.prices.item(fuel)
            is_fetched_anyway = any(bill.dug[made.origin] for made in bill.scene.ways.get(fuel, ()) if made.origin)
            return price.each * count(fuel) if is_fetched_anyway else price.of(count(fuel))

        fuels = [fuel for fuel in bill.scene.narrow(way.fuels) if fuel != FUEL_INSIDE and fuel not in path]
        for fuel in sorted(fuels, key=seconds):
            if bill.can_get(fuel, count(fuel)):
                return fuel
        raise Stuck

    def _own_furnaces(self, way: Way, runs: int) -> list[OwnFurnace]:
        bill, style = self._bill, self._bill.style
        while True:
            own_furnaces = [own_furnace for own_furnace in self.own_furnaces if own_furnace.block in way.waits]
            known = len(own_furnaces)
            if known and (style.frugal or bill.is_dictated or known >= min(runs, style.furnaces or MOST_FURNACES)):
                return own_furnaces
            saving = math.inf
            if known and not style.furnaces:
                saving = runs * way.waits[own_furnaces[0].block] / known / (known + 1)
            standing = self._standing(way, runs)
            is_near = standing and timing.reach_seconds(bill.bot.spot, standing[0].spot) <= NEAR_SECONDS
            if is_near and not style.builds_furnaces and saving > STANDING_SECONDS:
                self._adopt(standing[0])
            elif not (standing and style.frugal) and (block := self._buildable(way, runs, saving)):
                own_furnace = OwnFurnace(block, None, set())
                bill.need((block,), 1, own_furnace.last)
                self.own_furnaces.append(own_furnace)
            elif known:
                return own_furnaces
            elif standing:
                self._adopt(standing[0])
            else:
                raise Stuck

    def _fuelled(self, way: Way) -> OwnFurnace:
        for own_furnace in self.own_furnaces:
            if own_furnace.fuel_for and own_furnace.block in way.waits:
                return own_furnace
        for cache in self._standing(way, 1):
            if cache.furnace and smelts_in(cache.furnace, self._game):
                return self._adopt(cache)
        raise Stuck

    def _buildable(self, way: Way, runs: int, saving: float) -> str | None:
        """The kind to put down, if one more is worth the `saving`."""
        bill = self._bill
        if saving <= BUILDING_SECONDS or not bill.bot.may(PlaceBlock):
            return None
        if held := [block for block in way.waits if bill.stock.count(block, afar=True)]:
            return held[0]
        if runs >= LARGE_BATCH and not (bill.style.frugal or bill.is_dictated):
            block = min(way.waits, key=lambda block: self._batch_seconds(way, runs, block))
            if bill.can_get(block):
                return block if saving > self._building_seconds(block) else None
        return "furnace" if bill.can_get("furnace") else None

    def _building_seconds(self, block: str) -> float:
        """The quicker kinds are made from a furnace."""
        if block == "furnace":
            return BUILDING_SECONDS
        price = self._bill.prices.item
        return (
            BUILDING_SECONDS + max(0, price(block).each - price("furnace").each)
            if block in self._bill.scene.ways
            else math.inf
        )

    def _batch_seconds(self, way: Way, runs: int, block: str) -> float:
        """With the best number of that kind."""
        each = self._building_seconds(block)
        return min(count * each + runs * way.waits[block] / count for count in range(1, MOST_FURNACES + 1))

    def _standing(self, way: Way, runs: int) -> list[Cache]:
        """The free ones, best first."""
        bill = self._bill
        seconds = {}
        for cache in bill.scene.furnaces:
            furnace, is_mine = cache.furnace, any(own_furnace.standing is cache for own_furnace in self.own_furnaces)
            if furnace and furnace.block in way.waits and bill.stock.is_free(cache) and not is_mine:
                wait = max(
                    timing.reach_seconds(bill.bot.spot, cache.spot), furnace.batch.seconds_left if furnace.batch else 0
                )
                fuelling = 0 if smelts_in(furnace, self._game) else STANDING_SECONDS
                seconds[cache] = wait + fuelling + runs * way.waits[furnace.block]
        return sorted(seconds, key=seconds.__getitem__)

    def _adopt(self, cache: Cache) -> OwnFurnace:
        assert cache.furnace
        self.own_furnaces.append(
            OwnFurnace(cache.furnace.block, cache, self._bill.stock.empty(cache), smelts_in(cache.furnace, self._game))
        )
        return self.own_furnaces[-1]
