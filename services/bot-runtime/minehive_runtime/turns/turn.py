"""A turn: words go to the model, its commands run, and it answers knowing how they ended."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from minehive_proto.agents.command_calls import Invocation
from minehive_proto.agents.command_text import is_literal
from minehive_proto.agents.messages import Answer
from minehive_proto.basics import Ending, Outcome
from minehive_proto.brain.thoughts import Thought, result_of
from minehive_proto.calls import ORDER_SECONDS
from minehive_proto.faults import Fault
from minehive_proto.profiles.personas import Line
from minehive_runtime.prompting.repeated_failures import RepeatedFailures
from minehive_runtime.prompting.turn_lock import CalledOff
from minehive_runtime.turns.turn_ending import owning_up

USUAL_MODEL_CALLS = 8
MOST_MODEL_CALLS = 50

_NOT_REPEATED = Line(role="system", content="Not run again, as it has just worked.")
_MAY_HAVE_WORKED = Line(role="system", content="Not run again, as the items may have arrived the first time.")
_CONFIRM = Line(role="system", content=f"{_NOT_REPEATED.content} Repeat it only if more of it was asked for.")


@dataclass(frozen=True)
class Turn:
    think: Callable[[Line], Awaitable[Thought]]
    """Raises CalledOff, having noted the news, once someone wants something else."""
    note: Callable[[Line], Awaitable[None]]
    run: Callable[[Invocation], Awaitable[Outcome]]
    remark: Callable[[Thought], None]
    """Gets what the model says before a command, since the command may take minutes."""
    calls: int = USUAL_MODEL_CALLS
    seconds: float = ORDER_SECONDS
    failures: RepeatedFailures = field(default_factory=RepeatedFailures)
    is_over: Callable[[], bool] = lambda: False
    """Asked after each command, to spare the model's last word when the world has had it."""

    async def take(self, news: Line) -> Answer:
        commands: list[Invocation] = []
        outcomes: list[Outcome] = []
        try:
            async with asyncio.timeout(self.seconds):
                status, text = await self._converse(news, commands, outcomes)
        except TimeoutError:
            status, text = "timed_out", f"I stopped after {self.seconds / 60:g} minutes. {_last_text(outcomes)}"
        except CalledOff as why:
            status, text = "interrupted", _last_text(outcomes) or str(why)
        answer = Answer(text=text.strip(), outcomes=outcomes, status=status)
        return owning_up(answer, commands)

    async def _converse(self, news: Line, commands: list[Invocation], outcomes: list[Outcome]) -> tuple[Ending, str]:
        """Adds to both lists as it goes, so that they are told however the turn ends."""
        last: Invocation | None = None
        doubted: Invocation | None = None
        for _ in range(self.calls):
            try:
                thought = await self.think(news)
            except Fault as fault:
                if not outcomes:
                    raise
                # What was done must be told, or the caller would order it again.
                await self.note(news)
                cause = fault.detail if fault.code == "over_budget" else "My model failed after that."
                return "failed", f"{outcomes[-1].text} ({cause})"
            if (command := thought.command) is None:
                return "done", thought.text or _last_text(outcomes)
            for earlier, its in zip(commands, outcomes, strict=True):
                if its.data.get("unknown") and _is_same(command, earlier):
                    await self.note(_MAY_HAVE_WORKED)
                    return "failed", its.text
            # A small model that has nothing to add repeats itself, and would hand the items over twice.
            if last and outcomes[-1].status == "done" and _is_same(command, last):
                if not command.words or any(map(is_literal, command.words)):
                    await self.note(_NOT_REPEATED)
                    return "done", outcomes[-1].text
                if not (doubted and _is_same(command, doubted)):  # but "kill three cows" takes !attack three times
                    doubted, news = command, _CONFIRM
                    continue
            self.remark(thought)
            outcome = await self.run(last := command)
            commands.append(command)
            outcomes.append(outcome)
            news = result_line(command, outcome, self.failures.record(command, outcome))
            if outcome.status == "interrupted" or self.failures.is_stuck or self.is_over():
                await self.note(news)
                gives_up = f"I give up: !{command.name[:40]} keeps failing." if self.failures.is_stuck else ""
                return "failed" if gives_up else outcome.status, f"{gives_up} {outcome.text}"
        await self.note(news)
        return outcomes[-1].status, f"I stopped after {len(outcomes)} commands. {outcomes[-1].text}"


def _is_same(one: Invocation, other: Invocation) -> bool:
    return str(one).lower() == str(other).lower()


def _last_text(outcomes: list[Outcome]) -> str:
    return outcomes[-1].text if outcomes else ""


def model_calls(max_commands: int) -> int:
    return USUAL_MODEL_CALLS if max_commands < 0 else min(max(max_commands, 1), MOST_MODEL_CALLS)


def result_line(command: Invocation, outcome: Outcome, same_failures: int) -> Line:
    advice = " It failed like this before. Do something else, or say what is missing." if same_failures > 1 else ""
    return Line(role="system", content=result_of(command.name, outcome).content + advice)
