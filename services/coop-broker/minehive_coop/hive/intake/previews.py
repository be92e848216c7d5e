"""Plans that are only shown: a goal's dry run, and one bot's way to an item."""

from collections import Counter

from minehive_coop.crew import Crew
from minehive_coop.hive.records.goal_rows import GoalDraft
from minehive_coop.hive.records.goal_views import purpose_of
from minehive_coop.solver import Solver
from minehive_planner.nether import cargo_for
from minehive_planner.problem import Impossible, Plan, Problem, Worker
from minehive_proto.basics import OVERWORLD, Items, Outcome, describe_items, sum_up_items
from minehive_proto.faults import Fault
from minehive_proto.hive.goals import CraftingQuery, PlannedStep, Preview
from minehive_proto.skills.handling import Jettison
from minehive_proto.skills.making import Craft, Load, Unload
from minehive_proto.skills.skill import AnySkill

# What is missing is taken as given, and the planner asked again. One more round may name what that needs in turn.
MAX_ROUNDS = 3


def as_preview(draft: GoalDraft, answer: Plan | Impossible) -> Preview:
    purpose = dict(purpose_of(draft.wanted, draft.team, draft.holder, draft.terms))
    if isinstance(answer, Impossible):
        search = " Given the goal, the bots would look for it first." if answer.blocks or answer.animals else ""
        if cargo := cargo_for(answer) if draft.terms.dimension in (None, OVERWORLD) else {}:
            search = f" Given the goal, the bots would first fetch {describe_items(cargo)} from the Nether."
        return Preview(**purpose, possible=False, reason=answer.reason + search, missing=answer.missing)
    steps = [
        PlannedStep(kind=step.work.kind, text=step.describe(), **step.model_dump(exclude={"work"}))
        for step in answer.steps
    ]
    later = f"{sum_up_items(answer.rest)} will be planned later, from what the bots know by then." * bool(answer.rest)
    told = purpose | answer.model_dump(exclude={"steps", "rest"})
    return Preview(**told, possible=True, steps=steps, reason=later, missing=answer.rest)


async def crafting_plan(crew: Crew, solver: Solver, crafting: CraftingQuery) -> Outcome:
    """From the bot's inventory and the stations that it sees. Whatever would have to be gathered is missing."""
    roster = await crew.roster()
    members = [member for member in roster.members if member.name == crafting.agent]
    if not members or not roster.version:
        raise Fault("unavailable", f"{crafting.agent} is not in the game.")
    view = (await crew.observe(members, []))[crafting.agent]
    goal = {crafting.item: view.inventory.get(crafting.item, 0) + crafting.count}
    missing = Counter[str]()
    for _ in range(MAX_ROUNDS):
        worker = Worker(name=crafting.agent, position=view.position, inventory=Counter(view.inventory) + missing)
        problem = Problem(goal=goal, workers=[worker], deposits=[], tables=view.tables, furnaces=view.furnaces)
        answer = await solver.plan(problem, roster.version)
        if isinstance(answer, Plan):
            return _told(crafting, missing, [line for step in answer.steps if (line := _recipe_line(step.work))])
        missing.update(answer.missing)
        reason = answer.reason
        if not answer.missing:
            break
    return Outcome(status="failed", text=reason, data={"missing": missing})


def _told(crafting: CraftingQuery, missing: Items, steps: list[str]) -> Outcome:
    lack = f"Missing: {describe_items(missing)}." if missing else "Nothing is missing."
    way = f"Steps: {'; '.join(steps)}." if steps else "It is found, not crafted."
    text = f"To make {crafting.count} {crafting.item}: {lack} {way}"
    return Outcome(status="done", text=text, data={"missing": missing, "steps": steps})


def _recipe_line(work: AnySkill) -> str | None:
    match work:
        case Craft():
            return f"{work.describe()} from {describe_items(work.spends)}"
        case Load():
            fuel = f", burning {describe_items(work.fuel)}" if work.fuel else ""
            return f"smelt {work.count} {work.item} into {work.result}{fuel}"
        case Unload() | Jettison():
            return None
    return work.describe()
