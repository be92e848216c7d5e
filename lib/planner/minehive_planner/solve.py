"""The planner's way in."""

from collections import Counter
from contextlib import suppress

from minehive_game.data import INVENTORY_SLOTS, GameData
from minehive_game.families import is_asked_for
from minehive_planner.chores import Style
from minehive_planner.loads import plan_loads
from minehive_planner.lower_bound import lower_bound
from minehive_planner.patience import Patience
from minehive_planner.problem import Impossible, Plan, Problem
from minehive_planner.scene import Scene, Stuck
from minehive_planner.schedule.draft import PlanDraft
from minehive_planner.schedule.search import Search
from minehive_planner.schedule.step_writing import Writer
from minehive_planner.schedule.timeline import Timeline
from minehive_planner.supply.integer_programme import solve_supply
from minehive_planner.supply.members import with_members_chosen
from minehive_planner.supply.shortage import explain, leads, unseen_origins
from minehive_proto.basics import Items

ROUNDS = (3, 12)
DRAFTS_WRITTEN = 12
PARTS_EXPLAINED = 4
_NO_ROOM = "The bots have too little inventory space for this goal. Empty some slots, add a bot or ask for less."
_BARRED = "The goal takes work that the bots are barred from."


def plan(problem: Problem, game: GameData) -> Plan | Impossible:
    """Steps after which the goal is where it should be. The same problem always gives the same answer."""
    answer = _solved(problem.model_copy(update={"merchants": []}), game)
    is_slow = isinstance(answer, Impossible) or any(step.work.wait_seconds for step in answer.steps)
    if is_slow and any(merchant.offers for merchant in problem.merchants):
        # Emeralds are spent only on what the land does not give at once, and no field is sown to earn them.
        bought = _solved(problem.model_copy(update={"patience": Patience.NONE}), game)
        if isinstance(bought, Plan) and (
            isinstance(answer, Impossible) or bought.estimate_seconds < answer.estimate_seconds
        ):
            return bought
    return answer


def _solved(problem: Problem, game: GameData) -> Plan | Impossible:
    problem = _tidied(problem)
    if fault := _fault(problem, game):
        return Impossible(missing={}, reason=fault)
    if met := _already_met(problem):
        return met
    if problem.loads:
        return plan_loads(problem, game) or _refusal_of_order(problem, game)
    scene = Scene(problem, game)
    if not game.families.keys().isdisjoint(problem.goal):
        return _solved(chosen, game) if (chosen := with_members_chosen(scene)) else _refusal(scene)
    drafts = Search(scene, Style()).drafts() if scene.reached.issuperset(problem.goal) else []
    if found := _written(drafts):
        return found
    if (run_list := solve_supply(scene)) is None:
        return _refusal(scene)
    drafts += (from_run_list := Search(scene, Style()).from_run_list(run_list))
    if found := _written(from_run_list):
        return found
    for rounds in ROUNDS if drafts else ():
        if found := _written(Search(scene, Style(rounds=rounds)).drafts()):
            return found
    return Impossible(missing={}, reason=_NO_ROOM) if drafts else _refusal(scene)


def _written(drafts: list[PlanDraft]) -> Plan | None:
    """The first that the inventories have room for."""
    for draft in drafts[:DRAFTS_WRITTEN] + drafts[DRAFTS_WRITTEN:][-1:]:
        with suppress(Stuck):
            scene, timeline = draft.scene, Timeline(draft).finish()
            steps, seconds = Writer(scene, timeline).steps()
            holder = scene.names[timeline.holder] if timeline.holder else scene.problem.holder
            return Plan(steps=steps, holder=holder, estimate_seconds=seconds, lower_bound_seconds=lower_bound(scene))
    return None


def _refusal(scene: Scene) -> Impossible:
    """If the supplies would do for bots that may do anything, nothing is missing."""
    problem = scene.problem
    if any(worker.barred for worker in problem.workers):
        workers = [worker.model_copy(update={"barred": []}) for worker in problem.workers]
        scene = Scene(problem.model_copy(update={"workers": workers}), scene.game)
        if solve_supply(scene) is not None:
            return Impossible(missing={}, reason=_BARRED)
    return explain(scene)


def _refusal_of_order(problem: Problem, game: GameData) -> Impossible:
    """What a few of its parts lack for one stack each, and what to look for to get any of them."""
    parts = {name: min(count, game.stack_size(name)) for name, count in list(problem.goal.items())[:PARTS_EXPLAINED]}
    lack = _refusal(Scene(problem.model_copy(update={"goal": parts}), game))
    scene = Scene(problem, game)
    lack = lack.model_copy(update={"leads": leads(scene)})
    if len(parts) == len(problem.goal):
        return lack
    sought = unseen_origins(scene)
    changes = {
        "reason": f"{lack.reason} Nor can it get {len(problem.goal) - len(parts)} more kinds from what it knows.",
        "blocks": list(dict.fromkeys([*lack.blocks, *(origin.name for origin in sought if not origin.is_animal)])),
        "animals": list(dict.fromkeys([*lack.animals, *(origin.name for origin in sought if origin.is_animal)])),
    }
    return lack.model_copy(update=changes)


def _already_met(problem: Problem) -> Plan | None:
    held = {worker.name: Counter(worker.inventory) for worker in problem.workers}
    goal = Counter(problem.goal)
    if problem.shares or problem.spread or problem.chest or problem.player:
        return None if goal else Plan(steps=[], holder=None, estimate_seconds=0)
    holders = [name for name, items in held.items() if not goal - items and problem.holder in (None, name)]
    return Plan(steps=[], holder=holders[0], estimate_seconds=0) if holders else None


def _tidied(problem: Problem) -> Problem:
    """Bots that stand together see the same deposits. What the goal's chest holds of it is no way to add more."""
    shares = {name: _positive(items) for name, items in problem.shares.items()}
    goal = _positive(sum(map(Counter, shares.values()), Counter[str]()) if shares else problem.goal)
    deposits = {(deposit.block, deposit.position): deposit for deposit in problem.deposits if deposit.count > 0}
    chests = [
        chest.model_copy(
            update={"contents": _positive(chest.contents, goal if chest.position == problem.chest else {})}
        )
        if chest.contents
        else chest
        for chest in problem.chests
    ]
    return problem.model_copy(
        update={
            "goal": goal,
            "shares": shares,
            "workers": [w.model_copy(update={"inventory": _positive(w.inventory)}) for w in problem.workers],
            "deposits": list(deposits.values()),
            "herds": [herd for herd in problem.herds if herd.count > 0],
            "chests": chests,
        }
    )


def _positive(items: Items, but: Items | None = None) -> Items:
    return {item: count for item, count in sorted(items.items()) if count > 0 and not is_asked_for(item, but or {})}


def _fault(problem: Problem, game: GameData) -> str | None:
    names = [worker.name for worker in problem.workers]
    if not names:
        return "There is no bot to do the work. Start one first."
    if absent := [name for name in (problem.holder, *problem.shares) if name and name not in names]:
        return f"{absent[0]} should end up with the goal, but is not one of the bots at work."
    if unknown := [item for item in problem.goal if item not in game.items and item not in game.families]:
        return f"Minecraft {game.version} has no item called {unknown[0]}."
    is_held_by_one = not (problem.chest or problem.player or problem.spread or problem.shares)
    if any(
        game.slots(items) > INVENTORY_SLOTS for items in [problem.goal] * is_held_by_one + [*problem.shares.values()]
    ):
        return f"The goal does not fit in one bot's {INVENTORY_SLOTS} slots. Split it into several goals."
    return None
