"""Looks before anything is repeated: a bot recounts the items of each step whose fate is in doubt."""

from typing import Any

from minehive_coop.hive.execution.goal_run import GoalRun
from minehive_coop.hive.progress import item_fates
from minehive_coop.hive.progress.plan_progress import StepRecord
from minehive_coop.hive.records import accounting, step_rows
from minehive_proto.basics import Outcome
from minehive_proto.hive.goals import StepEnded
from minehive_proto.hive.steps import Step
from minehive_proto.skills.chests import Take

MAX_FAILED_RECOUNTS = 2
ESTIMATE_SECONDS = 10


async def settle(goal_run: GoalRun, doubtful: StepRecord) -> None:
    """Stores what became of the step's items, or that it is unknown."""
    seen = await _recount(goal_run, doubtful)
    async with goal_run.fenced() as connection:
        await step_rows.settle(connection, doubtful.id, seen)
        if isinstance(doubtful.step.work, Take):  # it stands in for the report that never came
            outcome = Outcome(status="interrupted", text="", data=item_fates.settled(doubtful, seen))
            await accounting.note_report(
                connection, StepEnded(id=doubtful.id, agent=doubtful.step.bot, outcome=outcome)
            )


async def _recount(goal_run: GoalRun, doubtful: StepRecord) -> dict[str, Any]:
    """Waits for a bot that is on its way back into the game. Empty if it has gone for good."""
    bot, work = item_fates.witness(doubtful), item_fates.recount_of(doubtful)
    failures = 0
    while work and failures < MAX_FAILED_RECOUNTS:
        team = await goal_run.muster({bot})
        if all(member.name != bot for member in team.members):
            break
        await goal_run.look(team, [])  # which fails for as long as the server hangs
        step = Step(number=1, bot=bot, work=work, after=[], estimate_seconds=ESTIMATE_SECONDS)
        (record,) = await goal_run.carry_out([step], team)
        if record.status in ("waiting", "interrupted") or record.code in ("disconnected", "no_answer"):
            await goal_run.pause()
        elif "held" in record.data:
            return record.data
        else:
            failures += 1
    return {}
