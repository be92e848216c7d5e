"""What one bot has to do for its items, found by following the recipes back to what it has or can get."""

import math
from collections import Counter
from dataclasses import dataclass, field

from minehive_game.recipes import Choices
from minehive_planner.chores import Chore, Making, Reaping, Style
from minehive_planner.scene import Cache, Scene, Stuck
from minehive_planner.supply.benches import Benches
from minehive_planner.supply.furnaces import Furnaces
from minehive_planner.supply.ledger import Ledger, Path
from minehive_planner.supply.prices import Prices
from minehive_planner.supply.stock import Stock
from minehive_planner.supply.toolbox import Toolbox
from minehive_planner.timing import reach_seconds
from minehive_planner.way import STANDING_TABLE, TABLE, Growth, Way
from minehive_proto.basics import Items
from minehive_proto.skills.building import PlaceBlock

# Dyes and wool give endless chains of recipes. Past this effort they are left to the integer programme.
MOST_EFFORT = 20_000
# A table that is farther off than this is worth one of its own.
TABLE_SECONDS = 8.0


@dataclass(frozen=True)
class Kit:
    """What a first bill showed to be worth having."""

    tools: tuple[str, ...] = ()
    spare_tables: int = 0
    smelts: Items = field(default_factory=dict)
    """All that is smelted of each item, so that it shares loads and fuel."""


class Bill(Ledger):
    def __init__(self, scene: Scene, bot: Cache, stock: Stock, prices: Prices, style: Style, kit: Kit) -> None:
        super().__init__(scene, bot, stock, prices, style)
        self.wishes: Counter[str] = Counter()
        """What the bot is barred from making, and so has to be handed."""
        self.tables = 0
        self.toolbox = Toolbox(self, kit.tools)
        self.furnaces = Furnaces(self)
        self.benches = Benches(self)
        self._smelts = dict(kit.smelts)
        self._spare_tables = kit.spare_tables
        self._table: set[Chore] | None = None
        self._limit = scene.effort + MOST_EFFORT * style.rounds

    def need(self, choices: Choices, count: int, after: set[Chore], path: Path = ()) -> Counter[str]:
        choices = tuple(item for item in self.scene.narrow(choices) if item not in path)
        got: Counter[str] = Counter()
        ways = [] if self.is_dictated else self.prices.ranked(choices, count)
        has_no_choice = len(ways) == 1 and not ways[0].origin and self.scene.keepers.keys().isdisjoint(choices)
        self.scene.effort += 3
        for afar, works in self._reaches():
            for item in choices:
                if count and (taken := self.stock.take(item, count, after, afar=afar)):
                    got[item] += taken
                    count -= taken
            for way in ways if count else ():
                wanted = max(-(-count // way.count), self._smelts.get(way.result, 0) * bool(way.waits))
                if count and (runs := wanted if has_no_choice else self._affordable(way, wanted, path, afar, works)):
                    self._smelts.pop(way.result, None)
                    self.run(way, runs, path)
                    taken = self.stock.take(way.result, count, after, afar=False)
                    got[way.result] += taken
                    count -= taken
            if not count:
                return got
        raise Stuck

    def can_get(self, item: str, count: int = 1) -> bool:
        return self._plenty((item,), count, (), afar=True, works=not self.is_dictated) >= count

    def run(self, way: Way, runs: int, path: Path = (), takes: Items | None = None) -> None:
        """What it makes goes into the stock. `takes` dictates the ingredients."""
        if not self.bot.may(way.skill):
            self.wishes[way.result] += runs * way.count
            self.stock.add(way.result, runs * way.count, self.stock.receipt)
            return
        path = (*path, way.result)
        if way.waits:
            self.furnaces.smelt(way, runs, path)
            return
        chore = Making(way, runs)
        if way.bench:
            chore.after |= self.benches.ready(way, path)
        needs = {choices: cells * runs for choices, cells in way.needs.items()}
        for item, lasts in way.shared:
            needs[item,] = needs.get((item,), 0) + math.ceil(runs / lasts)
        if takes:
            needs = {(item,): count for item, count in takes.items()}
        for choices, count in needs.items():
            chore.items += self.need(choices, count, chore.after, () if takes else path)
        gear = [item for choices in way.gear for item in self.need(choices, 1, chore.after, path)]
        if way.growth and not takes:
            self._lay_out(chore, way.growth, path)
        if way.station == STANDING_TABLE:
            chore.after |= self._at_table()
        self.toolbox.equip(chore)
        if way.origin:
            self.dug[way.origin] += way.units * runs
        self.add(chore)
        for item in gear:
            self.stock.add(item, 1, chore)
        maker = self.add(Reaping(chore, after={chore})) if way.growth else chore
        for item, count in way.makes.items():
            self.stock.add(item, count * runs, maker)

    def _lay_out(self, chore: Making, growth: Growth, path: Path) -> None:
        """A second sowing joins the field of the first."""
        earlier = {other for other in self.makings if other.way is chore.way}
        chore.after |= earlier
        for item in () if earlier else growth.once:
            chore.items += self.need((item,), 1, chore.after, path)
        if growth.seed:
            seeds = self._plenty((growth.seed,), growth.plants(chore.runs), path, afar=True, works=True)
            chore.items += self.need((growth.seed,), max(1, seeds), chore.after, path)

    def _reaches(self) -> tuple[tuple[bool, bool], ...]:
        """Whether to count on what is kept afar, and whether to do more than craft, in the order of preference."""
        if self.is_dictated:
            return ((True, False),)
        return (False, False), (self.style.borrows, not self.style.borrows), (True, True)

    def _affordable(self, way: Way, runs: int, path: Path, afar: bool, works: bool) -> int:
        """How many of the runs there seems to be enough for. Ingredients that compete are not noticed."""
        self.scene.effort += 1
        if self.scene.effort > self._limit:
            raise Stuck
        if (way.is_labour and not works) or (path and path[-1] in way.recolours):
            return 0
        if way.origin:
            left = self.prices.units(way.origin) - self.dug[way.origin] - way.kills * self.scene.spared[way.origin]
            runs = min(runs, left // way.units) if way.units else runs * (left > 0)
        if way.tools and not self.toolbox.can_equip(way.tools):
            return 0
        if way.is_optional and not self.style.takes_shortcuts:
            return 0
        lacks_bench = way.bench and not self.benches.has(way)
        if lacks_bench and not (
            self.benches.may_bring(way) and self._plenty((way.bench,), 1, (*path, way.result), afar=afar, works=works)
        ):
            return 0
        if not all(self._plenty(each, 1, (*path, way.result), afar=afar, works=works) for each in way.gear):
            return 0
        if not all(self._plenty((item,), 1, (*path, way.result), afar=True, works=works) for item in way.outlay):
            return 0
        for item, lasts in way.shared:
            runs = min(
                runs, lasts * self._plenty((item,), -(-runs // lasts), (*path, way.result), afar=afar, works=works)
            )
        for choices, cells in way.needs.items():
            if runs > 0:
                runs = self._plenty(choices, runs * cells, (*path, way.result), afar=afar, works=works) // cells
        return max(0, runs)

    def _plenty(self, choices: Choices, count: int, path: Path, *, afar: bool, works: bool) -> int:
        items = [item for item in self.scene.narrow(choices) if item not in path]
        found = sum([self.stock.count(item, afar=afar) for item in items])
        for item in () if self.is_dictated else items:
            for way in self.scene.ways.get(item, ()):
                if found < count:
                    found += way.count * self._affordable(way, -((found - count) // way.count), path, afar, works)
        return min(found, count)

    def _at_table(self) -> set[Chore]:
        if self._table is None:
            self._table = set()
            walk = min((reach_seconds(self.bot.spot, table) for table in self.scene.tables), default=None)
            may_build = self.bot.may(PlaceBlock) and not self.is_dictated and not self.style.frugal
            if walk is None or (walk > TABLE_SECONDS and may_build and self.can_get(TABLE)):
                self.tables = 1
            self.tables += self._spare_tables if may_build else 0
            if self.tables and not self.bot.may(PlaceBlock):
                raise Stuck
            if self.tables:
                self.need((TABLE,), self.tables, self._table)
        return self._table
