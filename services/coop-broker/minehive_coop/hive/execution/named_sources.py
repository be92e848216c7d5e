"""The chests and furnaces that a goal names are looked into first, or it would fetch from the land what they hold."""

from minehive_coop.hive.execution.planning import Outlook
from minehive_coop.hive.progress import plan_progress
from minehive_proto.basics import Position
from minehive_proto.hive.steps import Step
from minehive_proto.skills.scouting import Inspect

SECONDS_PER_BLOCK = 0.5


def looks_into(sources: list[Position], outlook: Outlook) -> list[Step]:
    """A step for each that no bot has tried yet."""
    tried = [r.step.work for r in outlook.past if r.status not in ("waiting", "interrupted")]
    workers = [worker for worker in outlook.free_workers or outlook.workers if Inspect.kind not in worker.barred]
    if not workers or plan_progress.running(outlook.past):
        return []
    steps: list[Step] = []
    for source in sources:
        if Inspect(at=source) not in tried:
            distance, bot = min((worker.position.distance_to(source), worker.name) for worker in workers)
            seconds = round(1 + distance * SECONDS_PER_BLOCK, 1)
            steps.append(
                Step(number=len(steps) + 1, bot=bot, work=Inspect(at=source), after=[], estimate_seconds=seconds)
            )
    return steps


def mistaken(sources: list[Position], outlook: Outlook) -> str | None:
    """Why the goal cannot be meant as it is worded."""
    for record in outlook.past:
        work = record.step.work
        if isinstance(work, Inspect) and work.at in sources and work.code_of(record.data) == "gone":
            return f"There is no chest or furnace at {work.at} to take from."
    return None
