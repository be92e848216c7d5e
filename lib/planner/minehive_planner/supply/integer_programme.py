"""The integer programme: whether the team's supplies can make the goal at all, and with the least work in total.

Ways run in one fixed order, and no stock may fall below zero at any point of it.
That one rule covers tool tiers, stations, fuel, by-products and recipe cycles.
"""

from collections import Counter, defaultdict
from typing import NamedTuple

from ortools.sat.python import cp_model

from minehive_game.data import INVENTORY_SLOTS
from minehive_game.recipes import Choices
from minehive_game.smelting import SMELT_TICKS
from minehive_planner import timing
from minehive_planner.catalogue import leading_to
from minehive_planner.scene import Scene
from minehive_planner.supply.ordering import in_sequence
from minehive_planner.way import FUEL_INSIDE, Growth, Origin, Way
from minehive_proto.basics import Items

Amount = cp_model.LinearExpr | int

# A full inventory of blocks, as nuggets.
MOST_ITEMS = INVENTORY_SLOTS * 64 * 81
# The solver's own measure of work, near to seconds. Unlike a clock it gives the same answer on every machine.
EFFORT = 0.1
EFFORT_FOR_ANY_ANSWER = 2.0
_SECONDS_PER_RUN = 0.01
# A field that lacks so many plants has to bear about once more.
_SEEDS_PER_HARVEST = 8


class WayRuns(NamedTuple):
    way: Way
    runs: int
    takes: Items
    fuel: str


RunList = list[WayRuns]


def solve_supply(scene: Scene) -> RunList | None:
    """What to do in which order, or None if the supplies cannot make the goal."""
    if not scene.reached.issuperset(scene.problem.goal):
        return None
    needed = set(leading_to(scene.problem.goal, scene.game, set(scene.possible).__contains__, sighted=scene.sighted))
    programme = Programme(scene, [way for way in scene.possible if way in needed])
    solved = programme.solve(programme.milliseconds)
    return solved[0] if solved else None


class Programme:
    """`may_lack` names items that the programme may assume, to find out what is missing."""

    def __init__(self, scene: Scene, ways: list[Way], may_lack: tuple[str, ...] = ()) -> None:
        self._scene = scene
        self._model = cp_model.CpModel()
        self._stock: dict[str, Amount] = defaultdict(int, scene.stations)
        self._used: dict[Origin, Amount] = defaultdict(int)
        self._wear: dict[str, Amount] = defaultdict(int)
        self._lines: list[tuple[Way, cp_model.IntVar, dict[str, Amount], str]] = []
        self.milliseconds: Amount = 0
        self.lacking = {item: self._count() for item in may_lack}
        self._stock.update(self.lacking)
        for cache in scene.caches:
            for item, count in cache.items.items():
                self._stock[item] += count
                self._wear[item] += cache.worker.wear.get(item, 0) if cache.worker else 0
        for way in in_sequence(ways):
            for fuel in [fuel for fuel in way.fuels if fuel in self._stock] or way.fuels[:1] or [""]:
                self._add(way, fuel)
        for origin, used in self._used.items():
            self._model.add(used <= sum(site.count for site in scene.sites[origin]) - scene.spared[origin])
        for item, count in scene.problem.goal.items():
            self._model.add(self._stock[item] >= count + self._worn_out(item))

    def solve(self, cost: Amount) -> tuple[RunList, Items] | None:
        """Also what is missing. Stations are left out, since a bill sees to those itself."""
        self._model.minimize(cost)
        solver = cp_model.CpSolver()
        solver.parameters.num_workers = 1
        solver.parameters.linearization_level = 2
        solver.parameters.max_deterministic_time = EFFORT
        status = solver.solve(self._model)
        if status == cp_model.UNKNOWN:
            solver.parameters.max_deterministic_time = EFFORT_FOR_ANY_ANSWER
            solver.parameters.stop_after_first_solution = True
            status = solver.solve(self._model)
        if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
            return None
        game = self._scene.game
        lines = [
            WayRuns(way, solver.value(runs), +Counter({item: solver.value(n) for item, n in takes.items()}), fuel)
            for way, runs, takes, fuel in self._lines
            if solver.value(runs) and (way.result in game.items or way.result in game.families)
        ]
        return lines, {item: solver.value(n) for item, n in self.lacking.items() if solver.value(n)}

    def _add(self, way: Way, fuel: str) -> None:
        runs = self._count()
        happens = self._model.new_bool_var("")
        self._model.add(runs == 0).only_enforce_if(~happens)
        self._model.add(runs >= happens)
        self._charge(happens, timing.CRAFT_SECONDS)
        self._charge(runs, max(way.waits.values(), default=_SECONDS_PER_RUN))
        for item in way.uses:
            self._model.add(self._stock[item] >= happens)
        for choices in way.gear:
            self._model.add(sum(self._stock[item] for item in choices) >= happens)
        if tool := way.tool:
            self._wear[tool] += way.wear * runs
            self._model.add(self._wear[tool] <= self._scene.game.items[tool].durability * self._stock[tool])
        if seconds := way.seconds(way.tool):
            self._charge(runs, max(1, way.units) * seconds)
        if way.origin:
            self._used[way.origin] += way.units * runs
            self._charge(happens, self._scene.nearest(self._scene.bots[0].spot, way.origin)[0][0])
        takes: dict[str, Amount] = {}
        for choices, cells in way.needs.items():
            takes |= self._pick(choices, cells * runs)
        for item, lasts in way.shared:
            spent = self._count()
            self._model.add_linear_constraint(spent * lasts - runs, 0, lasts - 1)
            takes[item] = takes.get(item, 0) + spent
        if way.growth and way.origin:
            takes |= self._outlay(way, way.growth, way.origin, runs, happens)
        for item, taken in takes.items():
            self._take(item, taken)
        if fuel:
            burnt = self._count()
            ticks = SMELT_TICKS if fuel == FUEL_INSIDE else self._scene.game.fuels[fuel]
            self._model.add(burnt * ticks >= runs * SMELT_TICKS)
            self._take(fuel, burnt)
        for item, count in way.makes.items():
            self._stock[item] += count * runs
        self._lines.append((way, runs, takes, fuel))

    def _outlay(
        self, way: Way, growth: Growth, origin: Origin, runs: cp_model.IntVar, happens: cp_model.IntVar
    ) -> dict[str, Amount]:
        """One seed will do, but each that is lacking makes the wait longer."""
        wait = growth.seconds(min(site.ripens_in for site in self._scene.sites[origin]))
        self._charge(happens, wait)
        if not growth.seed:
            return {}
        plants, unsown = self._count(), self._count()
        self._model.add(plants >= happens)
        self._model.add(plants <= growth.most_plants * happens)
        # A carrot that is sown has to be grown again, and is worth sowing all the same.
        self._model.add(unsown >= runs - plants * (2 if growth.seed == way.result else 1))
        self._charge(unsown, wait / _SEEDS_PER_HARVEST)
        return {growth.seed: plants, **dict.fromkeys(growth.once, happens)}

    def _worn_out(self, tool: str) -> Amount:
        if isinstance(self._wear[tool], int):
            return 0
        broken = self._count()
        self._model.add(self._wear[tool] < self._scene.game.items[tool].durability * (broken + 1))
        return broken

    def _pick(self, choices: Choices, count: Amount) -> dict[str, Amount]:
        options = [item for item in choices if item in self._stock] or [choices[0]]
        if len(options) == 1:
            return {options[0]: count}
        takes: dict[str, Amount] = {item: self._count() for item in options}
        self._model.add(sum(takes.values()) == count)
        return takes

    def _take(self, item: str, count: Amount) -> None:
        self._stock[item] -= count
        self._model.add(self._stock[item] >= 0)

    def _count(self) -> cp_model.IntVar:
        return self._model.new_int_var(0, MOST_ITEMS, "")

    def _charge(self, amount: cp_model.IntVar, seconds: float) -> None:
        self.milliseconds += round(seconds * 1000) * amount
