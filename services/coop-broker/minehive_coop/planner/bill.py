"""The integer programme: what to dig and craft in total, and whose items to use.

Operations run in one fixed order, and no stock may fall below zero at any point of it.
That one rule covers tool tiers, the table, by-products and recipe cycles.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass

from ortools.sat.python import cp_model

from minehive_coop.planner import timing
from minehive_coop.planner.ordering import in_sequence, possible
from minehive_coop.planner.problem import Worker
from minehive_coop.planner.sources import STANDING_TABLE, Dig, Operation, leading_to
from minehive_game.data import INVENTORY_SLOTS, GameData
from minehive_proto.basics import Items, Position
from minehive_proto.surroundings import Deposit

Amount = cp_model.LinearExpr | int

# A full inventory of blocks, as nuggets.
MOST_ITEMS = INVENTORY_SLOTS * 64 * 81
# The solver's own measure of work, near to seconds. Unlike a clock it gives the same answer on every machine.
EFFORT = 0.1
EFFORT_FOR_ANY_ANSWER = 2.0
_SECONDS_PER_RUN = 0.01
_BLOCKS_PER_TRIP = 16


@dataclass(frozen=True)
class Supplies:
    """What a bill may draw on. Distances count from the first owner."""

    owners: list[Worker]
    deposits: list[Deposit]
    tables: list[Position]
    worn: Items
    """Blocks already dug with each kind of tool."""

    @property
    def at_hand(self) -> set[str]:
        items = {item for owner in self.owners for item in owner.inventory}
        return items | {STANDING_TABLE} if self.tables else items

    def offers(self, operation: Operation) -> bool:
        return not isinstance(operation.how, Dig) or any(d.block == operation.how.block for d in self.deposits)


@dataclass(frozen=True)
class Job:
    operation: Operation
    runs: int
    takes: Counter[str]


@dataclass(frozen=True)
class Bill:
    jobs: list[Job]
    suppliers: list[str]
    missing: Items


def cheapest_bill(goal: Items, supplies: Supplies, game: GameData) -> Bill | None:
    """The bill that takes the least work in all, or None if the supplies cannot make the goal."""
    started, reached = possible(leading_to(goal, game, supplies.offers), supplies.at_hand)
    if not reached.issuperset(goal):
        return None
    needed = set(leading_to(goal, game, set(started).__contains__))
    programme = Programme(goal, [operation for operation in started if operation in needed], supplies, game)
    return programme.solve(programme.milliseconds)


class Programme:
    """`may_lack` names items that the programme may assume, to find out what is missing."""

    def __init__(
        self,
        goal: Items,
        operations: list[Operation],
        supplies: Supplies,
        game: GameData,
        may_lack: tuple[str, ...] = (),
    ) -> None:
        self._supplies = supplies
        self._game = game
        self._origin = supplies.owners[0].position
        self._model = cp_model.CpModel()
        self._stock: dict[str, Amount] = defaultdict(int)
        self._dug: dict[str, Amount] = defaultdict(int)
        self._wear: dict[str, Amount] = defaultdict(int, supplies.worn)
        self._jobs: list[tuple[Operation, cp_model.IntVar, dict[str, Amount]]] = []
        self._digs_at_all = self._model.new_bool_var("")
        self.milliseconds: Amount = 0
        self.lacking = {item: self._count(MOST_ITEMS) for item in may_lack}
        self._stock.update(self.lacking)

        relevant = {*goal, *(item for operation in operations for choices in operation.inputs for item in choices)}
        self._supplying = {owner.name: self._draw_on(owner, relevant) for owner in supplies.owners}
        if supplies.tables:
            walks = self._model.new_bool_var("")
            self._stock[STANDING_TABLE] = walks
            self._charge(walks, min(timing.table_seconds(self._origin, table) for table in supplies.tables))
        for operation in in_sequence(operations):
            self._add(operation)
        self._limit_digs()
        for item, count in goal.items():
            self._model.add(self._stock[item] >= count)

    def solve(self, cost: Amount) -> Bill | None:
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
        jobs = [
            Job(operation, solver.value(runs), +Counter({item: solver.value(n) for item, n in takes.items()}))
            for operation, runs, takes in self._jobs
            if solver.value(runs)
        ]
        suppliers = [name for name, supplying in self._supplying.items() if solver.value(supplying)]
        return Bill(jobs, suppliers, {item: solver.value(n) for item, n in self.lacking.items() if solver.value(n)})

    def _draw_on(self, owner: Worker, relevant: set[str]) -> cp_model.IntVar:
        supplying = self._model.new_bool_var("")
        for item, count in owner.inventory.items():
            if item in relevant:
                self._stock[item] += count * supplying
        # The first owner costs a little too, so that one bot who has everything beats two who share it.
        hand_over = timing.GIVE_SECONDS + timing.walk_seconds(owner.position, self._origin)
        self._charge(supplying, _SECONDS_PER_RUN if owner is self._supplies.owners[0] else hand_over)
        return supplying

    def _add(self, operation: Operation) -> None:
        runs = self._count(MOST_ITEMS)
        happens = self._model.new_bool_var("")
        self._model.add(runs == 0).only_enforce_if(~happens)
        self._model.add(runs >= happens)
        if operation.uses:
            self._model.add(self._stock[operation.uses] >= happens)
        if isinstance(operation.how, Dig):
            self._add_dig(operation.how, operation.uses, runs, happens)
        else:
            self._charge(happens, timing.CRAFT_SECONDS if operation.how else timing.PLACE_SECONDS)
            self._charge(runs, _SECONDS_PER_RUN)
        takes: dict[str, Amount] = {}
        for choices, cells in operation.needs.items():
            options = [item for item in choices if item in self._stock] or [choices[0]]
            if len(options) == 1:
                takes[options[0]] = cells * runs
            else:
                takes |= {item: self._count(MOST_ITEMS) for item in options}
                self._model.add(sum(takes[item] for item in options) == cells * runs)
        for item, taken in takes.items():
            self._stock[item] -= taken
            self._model.add(self._stock[item] >= 0)
        for item, count in operation.makes.items():
            self._stock[item] += count * runs
        self._jobs.append((operation, runs, takes))

    def _add_dig(self, dig: Dig, tool: str | None, runs: cp_model.IntVar, happens: cp_model.IntVar) -> None:
        self._model.add_implication(happens, self._digs_at_all)
        self._dug[dig.block] += dig.blocks * runs
        if tool:
            self._wear[tool] += dig.blocks * runs
            self._model.add(self._wear[tool] <= timing.tool_life(tool, self._game) * self._stock[tool])
        self._charge(runs, dig.blocks * timing.block_seconds(dig.block, tool, self._game))
        self._charge(happens, timing.GIVE_SECONDS + min(seconds for _, seconds in self._trips(dig.block)))

    def _limit_digs(self) -> None:
        """No more than is in sight, and each block bears a share of the trip to its deposit."""
        self._charge(self._digs_at_all, timing.DIGGING_RISK_SECONDS)
        for block, dug in self._dug.items():
            shares = []
            for deposit, seconds in self._trips(block):
                shares.append(self._count(deposit.count))
                self._charge(shares[-1], seconds / min(deposit.count, _BLOCKS_PER_TRIP))
            self._model.add(dug == sum(shares))

    def _trips(self, block: str) -> list[tuple[Deposit, float]]:
        return [(d, timing.approach_seconds(self._origin, d)) for d in self._supplies.deposits if d.block == block]

    def _count(self, most: int) -> cp_model.IntVar:
        return self._model.new_int_var(0, most, "")

    def _charge(self, amount: cp_model.IntVar, seconds: float) -> None:
        self.milliseconds += round(seconds * 1000) * amount
