"""Decisions about a plan under way, as pure functions of its steps."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import Any

from minehive_game.data import GameData
from minehive_game.families import counted, spelt_out
from minehive_planner.catalogue import tools_for
from minehive_planner.problem import Plan
from minehive_proto.agents.messages import Member
from minehive_proto.basics import Items, Message, Position
from minehive_proto.hive.goals import OPEN_STEP, StepStatus
from minehive_proto.hive.steps import Step
from minehive_proto.skills.giving import Deliver
from minehive_proto.skills.skill import AnySkill

# With less than this left, a new plan costs more than it saves.
WORTH_REPLANNING_SECONDS = 20
# A new plan must need less than this share of what is left of the old one.
WORTH_CHANGING_SHARE = 0.8
# A step that is overdue is taken to need this share of its time so far again.
OVERDUE_SHARE = 0.4


class StepRecord(Message):
    id: str
    revision: int
    step: Step
    status: StepStatus
    reason: str
    data: dict[str, Any]
    inventories: dict[str, Items] | None = None
    """Of its bots, just before a step that moves items."""
    age_seconds: float = 0
    """Since it took on its status."""

    @property
    def went_wrong(self) -> bool:
        return self.status not in (*OPEN_STEP, "done")

    @property
    def has_failed(self) -> bool:
        return self.went_wrong and self.status != "interrupted"

    @property
    def code(self) -> str | None:
        return self.step.work.code_of(self.data)


def running(plan: Sequence[StepRecord]) -> list[StepRecord]:
    return [record for record in plan if record.status == "running"]


def bots_needed(plan: Sequence[StepRecord]) -> set[str]:
    return {bot for record in plan if record.status in OPEN_STEP for bot in record.step.bots}


def is_last_for(bot: str, record: StepRecord, plan: Sequence[StepRecord]) -> bool:
    return bot not in bots_needed([other for other in plan if other.id != record.id])


def next_place(bot: str, record: StepRecord, plan: Sequence[StepRecord]) -> Position | None:
    """Where the bot is to go after this step."""
    later = (each.step for each in plan if each.status == "waiting" and each.id != record.id)
    work = next((step.work for step in later if bot in step.bots), None)
    if isinstance(work, Deliver):
        return work.near
    if work is None:
        return None
    return work.sought.near if work.sought else work.station


def is_upset(plan: Sequence[StepRecord]) -> bool:
    return any(record.went_wrong for record in plan)


def is_steady(plan: Sequence[StepRecord]) -> bool:
    """Whether what the bots see now can be planned on."""
    return all(record.step.work.only_adds for record in running(plan))


def has_news(search: Sequence[StepRecord], idle_share: float) -> bool:
    """Whether to plan again: a scout has found something or enough are idle, and nobody is looking into a chest."""
    scouts, under_way = {record.step.bot for record in search}, running(search)
    has_found = any(record.data.get("found") for record in search)
    return is_steady(search) and (has_found or len(scouts) - len(under_way) >= idle_share * len(scouts))


def ready_steps(plan: Sequence[StepRecord]) -> list[StepRecord]:
    """The steps to start now. After a surprise the plan no longer fits the world, so they use nothing up."""
    done = {record.step.number for record in plan if record.status == "done"}
    busy = {bot for record in running(plan) for bot in record.step.bots}
    ready = []
    for record in plan:
        if record.status == "waiting" and done.issuperset(record.step.after) and busy.isdisjoint(record.step.bots):
            busy.update(record.step.bots)
            ready.append(record)
    return [record for record in ready if record.step.work.only_adds] if is_upset(plan) else ready


def with_station(step: Step, plan: Sequence[StepRecord]) -> Step:
    """Fill in where the table or furnace that the plan counted on was really put."""
    work = step.work
    if work.station_from is None:
        return step
    placed = next(record for record in plan if record.step.number == work.station_from)
    position = Position.model_validate(placed.data["position"])
    return step.model_copy(update={"work": work.model_copy(update={work.station_field: position})})


def followed_by(steps: Sequence[Step], bot: str, work: AnySkill, seconds: float) -> list[Step]:
    """With one more step, for when the bot has done all its others."""
    number = max((step.number for step in steps), default=0) + 1
    after = [step.number for step in steps if bot in step.bots]
    return [*steps, Step(number=number, bot=bot, work=work, after=after, estimate_seconds=round(seconds, 1))]


def seconds_allowed(step: Step) -> float:
    return 40 + 4 * max(step.estimate_seconds, step.work.wait_seconds)


def finishing_times(plan: Sequence[StepRecord]) -> dict[int, float]:
    """In how many seconds each open step should be done."""
    ends: dict[int, float] = {}
    for record in plan:
        step = record.step
        if record.status == "running":
            ends[step.number] = max(step.estimate_seconds - record.age_seconds, OVERDUE_SHARE * record.age_seconds)
        elif record.status == "waiting":
            ends[step.number] = max((ends.get(number, 0) for number in step.after), default=0) + step.estimate_seconds
    return ends


def seconds_left(plan: Sequence[StepRecord]) -> float:
    return max(finishing_times(plan).values(), default=0)


def idle_bots(plan: Sequence[StepRecord], team: Collection[str]) -> set[str]:
    """Those who have nothing to do for a good while, though the plan goes on."""
    ends = finishing_times(plan)
    if max(ends.values(), default=0) < WORTH_REPLANNING_SECONDS:
        return set()

    def starts_soon(step: Step) -> bool:
        return all(ends.get(number, 0) < WORTH_REPLANNING_SECONDS for number in step.after)

    return set(team) - bots_needed([record for record in plan if starts_soon(record.step)])


def is_worth_changing(plan: Sequence[StepRecord], idle: set[str], fresh: Plan) -> bool:
    employs = any(not step.after and not idle.isdisjoint(step.bots) for step in fresh.steps)
    return employs and fresh.estimate_seconds < WORTH_CHANGING_SHARE * seconds_left(plan)


def blocked_step(plan: Sequence[Step], members: Sequence[Member]) -> Step | None:
    """The first step that does what its bot may not be ordered to do."""
    profiles = {member.name: member.profile for member in members}
    return next((step for step in plan if profiles[step.bot].blocks(step.work.command)), None)


def missing(goal: Items, inventory: Items) -> Items:
    return dict(Counter(goal) - Counter(counted(goal, inventory)))


def needed_by(bot: str, goal: Items, past: Sequence[StepRecord], game: GameData) -> Counter[str]:
    """What the bot must keep for the goal itself and for the steps that it still has to do."""
    used_up, tools = Counter[str](), Counter[str]()
    for work in (record.step.work for record in past if record.status in OPEN_STEP and record.step.bot == bot):
        used_up.update(work.spends)
        tools |= Counter(tools_for(work, game))
    return (Counter(spelt_out(goal, game.items)) + used_up) | tools
