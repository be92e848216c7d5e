"""One run of a program: the sandbox in Node computes, and each skill that it calls is carried out here."""

import asyncio
from dataclasses import replace
from difflib import get_close_matches
from typing import Any

from minehive_proto.basics import Outcome, new_id, storable
from minehive_runtime.body_link.limbs import JobEnded
from minehive_runtime.body_link.orders import Program
from minehive_runtime.commands.coding import building, fighting, handling, moving  # noqa: F401 (they declare the skills)
from minehive_runtime.commands.coding.catalogue import SKILLS, withheld_from
from minehive_runtime.commands.coding.verdict import MAX_FAILURES, SkillTally, failed, value_of
from minehive_runtime.commands.queries import craftable
from minehive_runtime.modes.torch_placing import is_in_the_dark
from minehive_runtime.modes.view import View
from minehive_runtime.order import Order, Refusal

MAX_OUTPUT = 2000
# A loop of skills that end at once must not keep the runtime busy.
LEAST_SKILL_SECONDS = 0.05
_CODES_OF_BAD_CODE = ("threw", "rejected", "too_long")
_HINTS = {"setTimeout": "Use await skills.wait(bot, milliseconds).", "require": "Nothing can be imported."}


class CodeRun:
    def __init__(self, order: Order, code: str) -> None:
        self.code = code
        self.output = ""
        self.tally = SkillTally()
        # Following must not tell the turn that all is well, while the code has no verdict.
        self._order = replace(order, goes_on=lambda _: None)

    async def execute(self) -> str:
        """Returns what was wrong with the code, if anything. Raises JobEnded when other code would not help."""
        order, id = self._order, new_id()
        if not self.code.strip():
            return "The reply held no code. Put it into a code block."
        program: Program | None = Program(code=self.code, skills=list(SKILLS), withheld=withheld_from(order.profile))
        value: object = None
        try:
            while not self.tally.is_hopeless:
                step = await order.limbs.during(order.body.advance_code(id, program, value))
                self._log(step.data.get("output", ""))
                if "call" not in step.data:
                    return self.tally.fault(_ending(step))
                program, value = None, await self._answer(step.data["call"], step.data["json"])
            return self.tally.fault(f"The code was ended after {MAX_FAILURES} failed skills.")
        finally:
            order.body.end_code(id)

    async def _answer(self, function: str, json: str) -> object:
        order = self._order
        if function == "world.getCraftableItems":
            return (await craftable(order)).data["craftable"]
        if function == "world.shouldPlaceTorch":
            return order.reflexes.switches()["torch_placing"] and is_in_the_dark(View(order.senses))
        skill = SKILLS[function.removeprefix("skills.")]
        arguments: dict[str, Any] = {}
        pause = asyncio.create_task(asyncio.sleep(LEAST_SKILL_SECONDS))
        try:
            arguments = skill.read(json, order)
            outcome = await skill.run(order, arguments)
        except Refusal as refusal:
            outcome = failed(str(refusal))
        self.tally.record(skill.name, arguments, outcome)
        self._log(outcome.text and f"{outcome.text}\n")
        order.limbs.check()
        await pause
        return value_of(outcome)

    def _log(self, text: str) -> None:
        self.output = (self.output + storable(text))[-MAX_OUTPUT:]


def _ending(step: Outcome) -> str:
    if step.status == "done":
        return ""
    if step.data.get("code") not in _CODES_OF_BAD_CODE:
        raise JobEnded(step)
    problems = (_describe(**problem) for problem in step.data.get("problems", ()))
    return storable(" ".join([step.data.get("thrown", step.text), *problems]))


def _describe(line: int, text: str, unknown: str = "", known: tuple[str, ...] = ()) -> str:
    by_member = {name.rpartition(".")[2]: name for name in known}
    member = unknown.rpartition(".")[2][:60]
    longer = [name for name in by_member if name.startswith(member)]
    nearest = get_close_matches(member, longer, n=1) or get_close_matches(member, by_member, n=1)
    hint = _HINTS.get(unknown, f"Did you mean {by_member[nearest[0]]}?" if nearest else "")
    return f"Line {line}: {text[:200]} {hint}".strip()
