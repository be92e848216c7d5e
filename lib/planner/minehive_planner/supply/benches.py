"""The benches of one bot's bill: it walks to one that stands, or brings its own."""

import math

from minehive_planner.chores import Chore
from minehive_planner.scene import Stuck
from minehive_planner.supply.ledger import Ledger, Path
from minehive_planner.supply.stock import NEAR_SECONDS
from minehive_planner.way import Way
from minehive_proto.skills.building import PlaceBlock


class Benches:
    def __init__(self, bill: Ledger) -> None:
        self._bill = bill
        self._after: dict[str, set[Chore]] = {}
        self.brought: dict[str, Way] = {}
        """Those that the bot puts down, each with the first way that works there."""

    def has(self, way: Way) -> bool:
        """Without making or fetching one."""
        return way.bench in self._after or way.bench in self._bill.scene.benches

    def may_bring(self, way: Way) -> bool:
        bill = self._bill
        is_wanted = not way.is_optional or bill.is_dictated or (bill.style.makes_benches and not bill.style.frugal)
        return is_wanted and bill.bot.may(PlaceBlock)

    def ready(self, way: Way, path: Path) -> set[Chore]:
        """What the work has to wait for."""
        bill, block = self._bill, way.bench
        if block not in self._after:
            self._after[block] = set()
            if (walk := self._walk(way)) == math.inf and not self.may_bring(way):
                raise Stuck
            is_far = walk > NEAR_SECONDS and (
                bill.stock.count(block, afar=False) or walk > bill.prices.item(block).of(1)
            )
            if walk == math.inf or (is_far and self.may_bring(way) and bill.can_get(block)):
                self.brought[block] = way
                bill.need((block,), 1, self._after[block], path)
        return self._after[block]

    def _walk(self, way: Way) -> float:
        return self._bill.scene.seconds_to(way.bench, self._bill.bot.spot)
