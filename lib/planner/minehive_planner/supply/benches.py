"""The benches of one bot's bill: it walks to one that stands, or brings its own."""

from minehive_planner.chores import Chore
from minehive_planner.scene import Cache, Stuck
from minehive_planner.supply.ledger import Ledger, Path
from minehive_planner.supply.stock import NEAR_SECONDS
from minehive_planner.way import BENCHES, Way
from minehive_proto.skills.building import PlaceBlock


class Benches:
    def __init__(self, bill: Ledger) -> None:
        self._bill = bill
        self._after: dict[str, set[Chore]] = {}
        self.chosen: dict[str, Cache | None] = {}
        """By block. None is one that the bot puts down."""

    def has(self, way: Way) -> bool:
        """Without making or fetching one."""
        return way.bench in self.chosen or self._bill.prices.bench(way.bench)[1] is not None

    def may_bring(self, way: Way) -> bool:
        bill = self._bill
        is_spared = way.is_optional and bill.style.frugal and not bill.is_dictated
        return way.bench in BENCHES and not is_spared and bill.bot.may(PlaceBlock)

    def ready(self, way: Way, path: Path) -> set[Chore]:
        """What the work has to wait for."""
        bill, block = self._bill, way.bench
        if block not in self.chosen:
            walk, standing = bill.prices.bench(block)
            is_far = walk > max(NEAR_SECONDS, bill.prices.own_bench(block))
            self._after[block] = set()
            if self.may_bring(way) and (not standing or (is_far and bill.can_get(block))):
                standing = None
                bill.need((block,), 1, self._after[block], path)
            elif not standing:
                raise Stuck
            elif way.batch > 1:
                bill.stock.claims.furnaces.add(standing)
            self.chosen[block] = standing
        return self._after[block]
