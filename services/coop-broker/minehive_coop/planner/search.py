"""Search for the roles that finish soonest.

Bots join one by one and the best plan so far is kept, so a bot added to the end of the list cannot make it worse.
"""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from minehive_coop.planner import timing
from minehive_coop.planner.bill import Bill, Supplies, cheapest_bill
from minehive_coop.planner.board import Board, Stuck
from minehive_coop.planner.problem import Plan, Problem, Worker
from minehive_coop.planner.sources import TABLE, leading_to
from minehive_coop.planner.teamwork import Roles, Teamwork
from minehive_game.data import GameData
from minehive_proto.basics import Items
from minehive_proto.works import Gather

# Up to this many bots, every role is reconsidered when one joins; after that only the newcomer's.
SMALL_TEAM = 5
CLIMBS = 3
# Effort is counted in scheduled steps, not seconds, so that the answer is the same on every machine.
EFFORT_OF_A_BILL = 100
EFFORT_FOR_CLIMBING = 3_000
EFFORT_FOR_RECRUITING = 10_000


@dataclass(frozen=True)
class _Trial:
    roles: Roles
    board: Board
    score: tuple[float, int]


class Search:
    def __init__(self, problem: Problem, game: GameData) -> None:
        self._problem = problem
        self._game = game
        self._bills: dict[object, Bill | None] = {}
        inputs = (choices for operation in leading_to(problem.goal, game) for choices in operation.inputs)
        self._relevant = set(problem.goal).union(*inputs)
        self._team: list[Worker] = []
        self._tried: set[Roles] = set()
        self._best: _Trial | None = None
        self._batches = 1
        self._effort = 0

    def has_enough(self) -> bool:
        return self._bill(self._problem.goal, self.supplies(self._problem.workers)) is not None

    def supplies(self, workers: list[Worker]) -> Supplies:
        """The holder or the best stocked bot comes first. Bots with nothing of use are left out."""
        owners = [worker.model_copy(update={"inventory": self._useful(worker)}) for worker in workers]
        owners.sort(key=lambda owner: (owner.name != self._problem.holder, -len(owner.inventory)))
        owners[1:] = [owner for owner in owners[1:] if owner.inventory]
        return Supplies(owners, self._problem.deposits, self._problem.tables, {})

    def best_plan(self, batches: int) -> Plan | None:
        """With `batches` above 1 the goal is made a part at a time, for when its ingredients overflow an inventory."""
        self._batches = batches
        self._team = []
        for worker in self._problem.workers:
            self._team.append(worker)
            self._tried.clear()
            self._try(self._roles_with(worker))
            for _ in range(CLIMBS if len(self._team) <= SMALL_TEAM else 0):
                if self._best and self._effort < EFFORT_FOR_CLIMBING:
                    self._try(self._changes_to(self._best, [each.name for each in self._team]))
        return self._best.board.plan(self._problem.holder or self._best.roles.lead) if self._best else None

    def _roles_with(self, newcomer: Worker) -> Iterator[Roles]:
        """Reads the best roles afresh as it goes, so that later ideas build on earlier ones."""
        names = tuple(worker.name for worker in self._team)
        new = frozenset([newcomer.name])
        brings_items = bool(self._useful(newcomer))
        if len(names) <= SMALL_TEAM:
            yield Roles(newcomer.name, (newcomer.name,) if brings_items else names)
            yield from self._fresh_starts(names if self._effort < EFFORT_FOR_CLIMBING else names[-1:], names)
        if brings_items or not self._best:
            yield Roles(self.supplies(self._team).owners[0].name, names, relay=True)
        if self._best and self._effort < EFFORT_FOR_RECRUITING:
            if brings_items:
                yield replace(self._best.roles, owners=names)
            roles = self._best.roles
            yield replace(roles, miners=roles.miners | new, pickers=(roles.pickers or frozenset([roles.lead])) | new)
            yield from self._changes_to(self._best, [newcomer.name])

    def _fresh_starts(self, leads: tuple[str, ...], names: tuple[str, ...]) -> Iterator[Roles]:
        everyone = frozenset(names)
        for lead in leads:
            yield Roles(lead, names)
            yield Roles(lead, names, miners=everyone, relay=True)
            yield Roles(lead, names, pickers=everyone, relay=True)
        yield Roles(leads[0], names, pickers=everyone, miners=everyone, relay=True)

    def _changes_to(self, trial: _Trial, names: list[str]) -> Iterator[Roles]:
        roles = trial.roles
        kinds = {entry.work.kind for entry in trial.board.entries}
        yield replace(roles, relay=not roles.relay)
        for name in names:
            yield replace(roles, lead=name)
            if "gather" in kinds:
                yield replace(roles, pickers=(roles.pickers or frozenset([roles.lead])) ^ {name})
                yield replace(roles, miners=roles.miners ^ {name})
            if {"gather", "place"} <= kinds and name != roles.lead:
                yield replace(roles, builder=None if roles.builder == name else name)

    def _try(self, candidates: Iterable[Roles]) -> None:
        for roles in candidates:
            if roles not in self._tried:
                self._tried.add(roles)
                trial = self._carry_out(roles)
                if trial and (not self._best or trial.score < self._best.score):
                    self._best = trial

    def _carry_out(self, roles: Roles) -> _Trial | None:
        board = Board(self._problem, self._team, self._game)
        mined: set[str] = set()
        if roles.builder and not self._build_table(board, roles.builder):
            return None
        for batch in range(1, self._batches + 1):
            goal = {item: math.ceil(count * batch / self._batches) for item, count in self._problem.goal.items()}
            owners = [worker for worker in self._team if worker.name in roles.owners]
            bill = self._bill(goal, self._supplies_left(board, roles.lead) if board.entries else self.supplies(owners))
            if bill is None:
                return None
            teamwork = Teamwork(board, goal, bill, roles, self._bill)
            try:
                teamwork.run(board.bots[self._problem.holder or roles.lead])
            except Stuck:
                return None
            finally:
                self._effort += len(board.entries)
            mined |= teamwork.mined
        if not roles.miners <= mined:
            # Nobody should make a tool and then stand idle.
            self._try([replace(roles, miners=roles.miners & mined)])
            return None
        digs = any(isinstance(entry.work, Gather) for entry in board.entries)
        return _Trial(roles, board, (board.seconds + digs * timing.DIGGING_RISK_SECONDS, len(board.entries)))

    def _build_table(self, board: Board, name: str) -> bool:
        bot = board.bots[name]
        empty_handed = Worker(name=name, position=bot.position, inventory={})
        bill = self._bill({TABLE: 1}, Supplies([empty_handed], self._problem.deposits, [], {}))
        if bill is None:
            return False
        try:
            Teamwork(board, {TABLE: 1}, bill, Roles(name, alone=True), self._bill).run(bot)
        except Stuck:
            return False
        board.place_table(bot)
        return True

    def _supplies_left(self, board: Board, lead: str) -> Supplies:
        bots = sorted(board.bots.values(), key=lambda bot: bot.name != lead)
        owners = self.supplies([Worker(name=b.name, position=b.position, inventory=b.inventory) for b in bots]).owners
        sites = [site for sites in board.sites.values() for site in sites if site.left]
        deposits = [site.deposit.model_copy(update={"count": site.left}) for site in sites]
        worn = sum((bot.worn for bot in bots), Counter[str]())
        return Supplies(owners, deposits, [table.position for table in board.tables], worn)

    def _bill(self, goal: Items, supplies: Supplies) -> Bill | None:
        """Positions only weigh a bill's choices, so one solved for the same stocks is used again."""
        owners = tuple((owner.name, *owner.inventory.items()) for owner in supplies.owners)
        deposits = tuple((deposit.block, deposit.count) for deposit in supplies.deposits)
        key = (tuple(goal.items()), owners, deposits, bool(supplies.tables), tuple(supplies.worn.items()))
        if key not in self._bills:
            self._effort += EFFORT_OF_A_BILL
            self._bills[key] = cheapest_bill(goal, supplies, self._game)
        return self._bills[key]

    def _useful(self, worker: Worker) -> Items:
        return {item: count for item, count in worker.inventory.items() if item in self._relevant}
