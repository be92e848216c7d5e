import logging
from typing import Annotated

from pydantic import StringConstraints

from minehive_proto import subjects
from minehive_proto.basics import MAX_TEXT_CHARACTERS, Outcome, Text
from minehive_proto.brain.coding import Attempt, WorkingCode
from minehive_proto.faults import Fault
from minehive_runtime.body_link.limbs import JobEnded
from minehive_runtime.commands.catalogue import action
from minehive_runtime.commands.coding.catalogue import withheld_from
from minehive_runtime.commands.coding.running import CodeRun
from minehive_runtime.order import Order
from minehive_runtime.prompting.asking_the_model import consult

log = logging.getLogger(__name__)

MAX_SECONDS = 12 * 60  # a turn has 13 minutes, and its model must still answer
MAX_TRIES = 5
SHOWN_CHARACTERS = 300


@action(seconds=MAX_SECONDS)
async def new_action(order: Order, prompt: Annotated[Text, StringConstraints(pattern=r"\S")]) -> Outcome:
    """Write and run code for what no other command does, such as building. Describe the task in full."""
    if order.profile.code_timeout_mins > 0:
        order.limbs.limit(order.profile.code_timeout_mins * 60)
    runs: list[CodeRun] = []
    try:
        return _told(await _try_until_it_works(order, prompt, runs), runs)
    except JobEnded as ended:
        return _told(ended.why, runs)
    except Fault as fault:
        if not runs:
            raise
        return _told(Outcome(status="failed", text=fault.detail), runs)


async def _try_until_it_works(order: Order, task: str, runs: list[CodeRun]) -> Outcome:
    attempts: list[Attempt] = []
    withheld = withheld_from(order.profile)
    for _ in range(MAX_TRIES):
        asking = consult(order, order.caller, subjects.WRITE_CODE, task=task, attempts=attempts, withheld=withheld)
        run = CodeRun(order, (await order.limbs.during(asking)).code)
        if runs and run.code == runs[-1].code and run.code:  # the model has no other idea
            break
        runs.append(run)
        fault = await run.execute()
        if not fault:
            # Code that finished what an earlier try began is no recipe for the whole task.
            if not any(earlier.tally.deeds for earlier in runs[:-1]):
                await _keep(order, task, run.code)
            return Outcome(status="done", text="The code worked.")
        if run.tally.has_parted_with_items:
            text = f"The code gave items away, so it is not tried again. Not all of it worked: {fault}"
            return Outcome(status="failed", text=text, data={"code": "code_failed"})
        feedback = f"{fault}\nWhat it did stays done. Its output:\n{run.output}" if run.output else fault
        attempts.append(Attempt(code=run.code, fault=feedback[:MAX_TEXT_CHARACTERS]))
    return Outcome(status="failed", text=f"No code worked. {fault}", data={"code": "code_failed"})


async def _keep(order: Order, task: str, code: str) -> None:
    try:
        await order.bus.call(subjects.KEEP_CODE, WorkingCode(agent=order.agent.name, task=task, code=code))
    except Fault as fault:
        log.warning("Code that worked was not added to the skill library: %s", fault.detail)


def _told(outcome: Outcome, runs: list[CodeRun]) -> Outcome:
    """The text is brief, since it goes to chat and into prompts. The data have all of the code."""
    if not runs:
        return outcome
    last = runs[-1]
    parts = {"Output": last.output, "Code": last.code}
    text = "\n".join([outcome.text, *(f"{label}: {_brief(part)}" for label, part in parts.items() if part.strip())])
    data = outcome.data | {"source": last.code, "output": last.output, "tries": len(runs)}
    return Outcome(status=outcome.status, text=text, data=data)


def _brief(text: str) -> str:
    text, half = text.strip(), SHOWN_CHARACTERS // 2
    return text if len(text) <= SHOWN_CHARACTERS else f"{text[:half]} [...] {text[-half:]}"
