"""Looks before anything is repeated: a bot recounts the items of each step whose fate is in doubt."""

from typing import Any

from minehive_coop import accounting, fates, step_rows
from minehive_coop.progress import StepRecord
from minehive_coop.workshop import Workshop
from minehive_proto.basics import Outcome
from minehive_proto.goals import StepEnded
from minehive_proto.steps import Step
from minehive_proto.works import Take

MAX_FAILED_RECOUNTS = 2
ESTIMATE_SECONDS = 10


async def settle(shop: Workshop, doubtful: StepRecord) -> None:
    """Stores what became of the step's items, or that it is unknown."""
    seen = await _recount(shop, doubtful)
    async with shop.fenced() as connection:
        await step_rows.settle(connection, doubtful.id, seen)
        if isinstance(doubtful.step.work, Take):  # it stands in for the report that never came
            outcome = Outcome(status="interrupted", text="", data=fates.settled(doubtful, seen))
            await accounting.note_report(
                connection, StepEnded(id=doubtful.id, agent=doubtful.step.bot, outcome=outcome)
            )


async def _recount(shop: Workshop, doubtful: StepRecord) -> dict[str, Any]:
    """Waits for a bot that is on its way back into the game. Empty if it has gone for good."""
    bot, work = fates.witness(doubtful), fates.recount_of(doubtful)
    failures = 0
    while work and failures < MAX_FAILED_RECOUNTS:
        team = await shop.muster({bot})
        if all(member.name != bot for member in team.members):
            break
        await shop.look(team, [])  # which fails for as long as the server hangs
        step = Step(number=1, bot=bot, work=work, after=[], estimate_seconds=ESTIMATE_SECONDS)
        (record,) = await shop.carry_out([step], team)
        if record.status in ("waiting", "interrupted") or record.data.get("code") in ("disconnected", "no_answer"):
            await shop.pause()
        elif "held" in record.data:
            return record.data
        else:
            failures += 1
    return {}
