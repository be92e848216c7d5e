"""The planner's way in."""

from minehive_coop.planner.problem import Impossible, Plan, Problem
from minehive_coop.planner.search import Search
from minehive_coop.planner.shortage import explain
from minehive_game.data import INVENTORY_SLOTS, GameData
from minehive_proto.basics import Items

BATCHES = (1, 3, 12)


def plan(problem: Problem, game: GameData) -> Plan | Impossible:
    """Steps after which one bot holds the whole goal. The same problem always gives the same answer."""
    problem = _tidied(problem)
    if fault := _fault(problem, game):
        return Impossible(missing={}, reason=fault)
    for worker in problem.workers:
        has_all = all(worker.inventory.get(item, 0) >= count for item, count in problem.goal.items())
        if has_all and problem.holder in (None, worker.name):
            return Plan(steps=[], holder=worker.name, estimate_seconds=0)
    search = Search(problem, game)
    if not search.has_enough():
        return explain(problem.goal, search.supplies(problem.workers), game)
    for batches in BATCHES:
        if found := search.best_plan(batches):
            return found
    return Impossible(
        missing={},
        reason="The bots have too little inventory space for this goal. Empty some slots, add a bot or ask for less.",
    )


def _tidied(problem: Problem) -> Problem:
    """The holder comes first, since no team can do without it. Bots that stand together see the same deposits."""
    workers = [worker.model_copy(update={"inventory": _positive(worker.inventory)}) for worker in problem.workers]
    deposits = {(deposit.block, deposit.position): deposit for deposit in problem.deposits if deposit.count > 0}
    return problem.model_copy(
        update={
            "goal": _positive(problem.goal),
            "workers": sorted(workers, key=lambda worker: worker.name != problem.holder),
            "deposits": list(deposits.values()),
        }
    )


def _positive(items: Items) -> Items:
    return {item: count for item, count in sorted(items.items()) if count > 0}


def _fault(problem: Problem, game: GameData) -> str | None:
    if not problem.workers:
        return "There is no bot to do the work. Start one first."
    if problem.holder not in (None, problem.workers[0].name):
        return f"{problem.holder} should end up with the goal, but is not one of the bots at work."
    if unknown := [item for item in problem.goal if item not in game.items]:
        return f"Minecraft {game.version} has no item called {unknown[0]}."
    if game.slots(problem.goal) > INVENTORY_SLOTS:
        return f"The goal does not fit in one bot's {INVENTORY_SLOTS} slots. Split it into several goals."
    return None
