"""What one bot has to do for its items, found by following the recipes back to what it has or can get."""

from collections import Counter
from dataclasses import dataclass, field

from minehive_game.recipes import Choices
from minehive_planner import sources
from minehive_planner.chores import Chore, Style
from minehive_planner.scene import Cache, Origin, Scene, Stuck
from minehive_planner.sources import STANDING_TABLE, TABLE, Operation, Yield
from minehive_planner.supply.furnaces import Furnaces
from minehive_planner.supply.prices import Prices
from minehive_planner.supply.stock import Stock
from minehive_planner.supply.toolbox import Toolbox
from minehive_planner.timing import reach_seconds
from minehive_proto.basics import Items

# Dyes and wool give endless chains of recipes. Past this effort they are left to the integer programme.
MOST_EFFORT = 20_000
# A table that is farther off than this is worth one of its own.
TABLE_SECONDS = 8.0

Path = tuple[str, ...]


@dataclass(frozen=True)
class Kit:
    """What a first bill showed to be worth having."""

    tools: tuple[str, ...] = ()
    spare_tables: int = 0
    smelts: Items = field(default_factory=dict)
    """All that is smelted of each item, so that it shares loads and fuel."""


class Bill:
    def __init__(self, scene: Scene, bot: Cache, stock: Stock, prices: Prices, style: Style, kit: Kit) -> None:
        self.scene, self.bot, self.stock, self.prices, self.style = scene, bot, stock, prices, style
        self.chores: list[Chore] = []
        self.begun: set[Chore] = set()
        """The earlier rounds, which every new chore follows."""
        self.wishes: Counter[str] = Counter()
        """What the bot is barred from making, and so has to be handed."""
        self.tables = 0
        self.dug: Counter[Origin] = Counter()
        self.toolbox = Toolbox(self, kit.tools)
        self.furnaces = Furnaces(self)
        self.is_dictated = False
        self._smelts = dict(kit.smelts)
        self._spare_tables = kit.spare_tables
        self._table: set[Chore] | None = None
        self._limit = scene.effort + MOST_EFFORT * style.rounds

    def need(self, choices: Choices, count: int, after: set[Chore], path: Path = ()) -> Counter[str]:
        """Set `count` of the choices aside, making what is lacking. `path` is what they are ingredients of."""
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
                wanted = max(-(-count // way.count), self._smelts.get(way.result, 0) * (way.kind == "load"))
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

    def run(self, way: Operation, runs: int, path: Path = (), takes: Items | None = None) -> None:
        """What it makes goes into the stock. `takes` dictates the ingredients."""
        if not self.bot.may(way.kind):
            self.wishes[way.result] += runs * way.count
            self.stock.add(way.result, runs * way.count, self.stock.receipt)
            return
        path = (*path, way.result)
        if way.kind == "load":
            self.furnaces.smelt(way, runs, path)
            return
        chore = Chore(way.kind, set(), way, runs)
        needs = {choices: cells * runs for choices, cells in way.needs.items()}
        if takes:
            needs = {(item,): count for item, count in takes.items()}
        for choices, count in needs.items():
            chore.items += self.need(choices, count, chore.after, () if takes else path)
        if way.uses == STANDING_TABLE:
            chore.after |= self._at_table()
        elif way.origin and isinstance(way.how, Yield):
            self.toolbox.equip(chore, way.origin, way.how.units * runs)
            self.dug[way.origin] += way.how.units * runs
        self.add(chore)
        for item, count in way.makes.items():
            self.stock.add(item, count * runs, chore)

    def add(self, chore: Chore) -> Chore:
        self.scene.effort += 3
        chore.after |= self.begun
        self.chores.append(chore)
        return chore

    def _reaches(self) -> tuple[tuple[bool, bool], ...]:
        """Whether to count on what is kept afar, and whether to do more than craft, in the order of preference."""
        if self.is_dictated:
            return ((True, False),)
        return (False, False), (self.style.borrows, not self.style.borrows), (True, True)

    def _affordable(self, way: Operation, runs: int, path: Path, afar: bool, works: bool) -> int:
        """How many of the runs there seems to be enough for. Ingredients that compete are not noticed."""
        self.scene.effort += 1
        if self.scene.effort > self._limit:
            raise Stuck
        if way.kind != "craft" and not works:
            return 0
        if way.origin and isinstance(way.how, Yield):
            left = self.prices.units(way.origin) - self.dug[way.origin]
            runs = min(runs, left // way.how.units) if way.how.units else runs * (left > 0)
            if not self.toolbox.can_equip(way):
                return 0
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
            may_build = self.bot.may("place") and not self.is_dictated and not self.style.frugal
            if walk is None or (walk > TABLE_SECONDS and may_build and self.can_get(TABLE)):
                self.tables = 1
            self.tables += self._spare_tables if may_build else 0
            if self.tables and not self.bot.may("place"):
                raise Stuck
            if self.tables:
                self.need((sources.TABLE,), self.tables, self._table)
        return self._table
