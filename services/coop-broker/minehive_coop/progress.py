"""The executor's decisions, as pure functions of the steps so far and of what the bots see."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from minehive_coop.planner.problem import Problem, Worker
from minehive_game.data import GameData
from minehive_proto.agents import Member, Observation
from minehive_proto.basics import Items, Message, Position
from minehive_proto.goals import OPEN_STEP, StepStatus
from minehive_proto.steps import Step
from minehive_proto.works import Craft, Gather, Give, Place

# A goal is given up when this many plans in a row end without one step done, or after this many plans in all.
MAX_FRUITLESS_PLANS = 3
MAX_PLANS = 25
AVOID_RADIUS = 3
COMMAND_OF = {"gather": "collectBlocks", "craft": "craftRecipe", "place": "placeHere", "give": "givePlayer"}


class StepRecord(Message):
    id: str
    revision: int
    step: Step
    status: StepStatus
    reason: str
    data: dict[str, Any]

    @property
    def went_wrong(self) -> bool:
        return self.status not in (*OPEN_STEP, "done")


def ready_steps(plan: Sequence[StepRecord]) -> list[StepRecord]:
    """The steps to start now. After a surprise there are none: the plan no longer fits the world."""
    if any(record.went_wrong for record in plan):
        return []
    done = {record.step.number for record in plan if record.status == "done"}
    busy = {bot for record in plan if record.status == "running" for bot in record.step.bots}
    ready = []
    for record in plan:
        if record.status == "waiting" and done.issuperset(record.step.after) and busy.isdisjoint(record.step.bots):
            busy.update(record.step.bots)
            ready.append(record)
    return ready


def with_table(step: Step, plan: Sequence[StepRecord]) -> Step:
    """Fill in where the table that the plan counted on was really put."""
    if not isinstance(step.work, Craft) or step.work.table_from is None:
        return step
    placed = next(record for record in plan if record.step.number == step.work.table_from)
    work = step.work.model_copy(update={"table": Position.model_validate(placed.data["position"])})
    return step.model_copy(update={"work": work})


def blocked_step(plan: Sequence[Step], members: Sequence[Member]) -> Step | None:
    """The first step that does what its bot may not be ordered to do."""
    profiles = {member.name: member.profile for member in members}
    return next((step for step in plan if profiles[step.bot].blocks(COMMAND_OF[step.work.kind])), None)


def seconds_allowed(step: Step) -> float:
    return 40 + 4 * step.estimate_seconds


def holder_of(goal: Items, seen: Mapping[str, Observation], wanted: str | None) -> str | None:
    return next((name for name in seen if wanted in (None, name) and not missing(goal, seen[name].inventory)), None)


def missing(goal: Items, inventory: Items) -> Items:
    return {item: count - inventory.get(item, 0) for item, count in goal.items() if inventory.get(item, 0) < count}


def needed_by(bot: str, goal: Items, past: Sequence[StepRecord], game: GameData) -> Counter[str]:
    """What the bot must keep for the goal itself and for the steps that it still has to do."""
    used_up, tools = Counter[str](), Counter[str]()
    for work in (record.step.work for record in past if record.status in OPEN_STEP and record.step.bot == bot):
        match work:
            case Gather():
                tools |= Counter({tool: 1 for block in work.blocks for tool in game.harvest_tools(block)})
            case Craft():
                used_up.update([cell for row in work.grid for cell in row if cell] * work.runs)
            case Give():
                used_up.update(work.items)
            case Place():
                used_up[work.item] += 1
    return (Counter(goal) + used_up) | tools


def available(view: Observation, promised: Items, *, has_job: bool) -> Observation:
    inventory = dict(Counter(view.inventory) - Counter(promised))
    return view.model_copy(update={"inventory": inventory, "busy": view.busy or has_job})


def teams_to_try(seen: Mapping[str, Observation]) -> list[Mapping[str, Observation]]:
    """An order may never end, as following does not, so its bot is waited for only if the others cannot do without."""
    free = {name: view for name, view in seen.items() if not view.busy}
    return [free, seen] if 0 < len(free) < len(seen) else [seen]


def problem_from(
    goal: Items, seen: Mapping[str, Observation], holder: str | None, past: Sequence[StepRecord]
) -> Problem:
    """Pool what the bots see, leaving out the places where they have failed before."""
    failed = [record for record in past if record.status in ("failed", "timed_out")]
    barren = [r.step.work.near for r in failed if isinstance(r.step.work, Gather) and r.step.work.near]
    out_of_reach = [
        r.step.work.table for r in failed if isinstance(r.step.work, Craft) and r.data.get("code") == "no_path"
    ]
    return Problem(
        goal=goal,
        holder=holder,
        workers=[Worker(name=name, position=view.position, inventory=view.inventory) for name, view in seen.items()],
        deposits=[
            deposit
            for view in seen.values()
            for deposit in view.deposits
            if all(deposit.position.distance_to(place) > AVOID_RADIUS for place in barren)
        ],
        tables=list(dict.fromkeys(t for view in seen.values() for t in view.tables if t not in out_of_reach)),
    )


def reason_to_give_up(past: Sequence[StepRecord], revision: int) -> str | None:
    """Interruptions are nobody's failure, so only the goal's deadline bounds them."""
    failures = [record for record in past if record.went_wrong and record.status != "interrupted"]
    last_fruitful = max((record.revision for record in past if record.status == "done"), default=0)
    fruitless = {record.revision for record in failures if record.revision > last_fruitful}
    if len(fruitless) < MAX_FRUITLESS_PLANS and len({record.revision for record in failures}) < MAX_PLANS:
        return None
    last = failures[-1]
    return f"Gave up after {revision} plans. {last.step.bot} could not {last.step.describe()}: {last.reason}"
