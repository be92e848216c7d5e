"""A turn: words go to the model, its commands run, and it answers knowing how they ended."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from minehive_proto.agents import Answer
from minehive_proto.basics import MAX_TEXT_CHARACTERS, Ending, Outcome
from minehive_proto.command_text import Invocation
from minehive_proto.faults import Fault
from minehive_proto.personas import Line
from minehive_proto.thoughts import Thought
from minehive_runtime.turns.floor import CalledOff
from minehive_runtime.turns.ruts import Ruts

USUAL_MODEL_CALLS = 8
MOST_MODEL_CALLS = 50


@dataclass(frozen=True)
class Turn:
    think: Callable[[Line], Awaitable[Thought]]
    """Raises CalledOff, having noted the news, once someone wants something else."""
    note: Callable[[Line], Awaitable[None]]
    run: Callable[[Invocation], Awaitable[Outcome]]
    remark: Callable[[Thought], None]
    """Gets what the model says before a command, since the command may take minutes."""
    calls: int = USUAL_MODEL_CALLS
    ruts: Ruts = field(default_factory=Ruts)
    is_over: Callable[[], bool] = lambda: False
    """Asked after each command, to spare the model's last word when the world has had it."""

    async def take(self, news: Line) -> Answer:
        outcomes: list[Outcome] = []
        last: Invocation | None = None

        def answer(status: Ending, text: str) -> Answer:
            return Answer(text=text.strip(), outcomes=outcomes, status=status)

        for _ in range(self.calls):
            result = outcomes[-1].text if outcomes else ""
            try:
                thought = await self.think(news)
                if thought.command is None:
                    return answer("done", thought.text or result)
                # A small model that has nothing to add repeats itself, and would hand the items over twice.
                if last and outcomes[-1].status == "done" and thought.command.repeats(last):
                    return answer("done", result)
                self.remark(thought)
                outcome = await self.run(last := thought.command)
            except CalledOff as why:
                return answer("interrupted", result or str(why))
            except Fault as fault:
                if not outcomes:
                    raise
                # What was done must be told, or the caller would order it again.
                await self.note(news)
                cause = fault.detail if fault.code == "over_budget" else "My model failed after that."
                return answer("failed", f"{result} ({cause})")
            outcomes.append(outcome)
            news = result_line(last, outcome, self.ruts.record(last, outcome))
            if outcome.status == "interrupted" or self.ruts.is_stuck or self.is_over():
                await self.note(news)
                gives_up = f"I give up: !{last.name[:40]} keeps failing." if self.ruts.is_stuck else ""
                return answer("failed" if gives_up else outcome.status, f"{gives_up} {outcome.text}")
        await self.note(news)
        return answer(outcomes[-1].status, f"I stopped after {len(outcomes)} commands. {outcomes[-1].text}")


def model_calls(max_commands: int) -> int:
    return USUAL_MODEL_CALLS if max_commands < 0 else min(max(max_commands, 1), MOST_MODEL_CALLS)


def result_line(command: Invocation, outcome: Outcome, same_failures: int) -> Line:
    advice = " It failed like this before. Do something else, or say what is missing." if same_failures > 1 else ""
    text = f"Result of !{command.name[:40]} ({outcome.status}): {outcome.text[:MAX_TEXT_CHARACTERS]}{advice}"
    return Line(role="system", content=text)
