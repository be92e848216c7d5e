"""A turn: words go to the model, its commands run, and it answers knowing how they ended."""

from collections.abc import Awaitable, Callable

from minehive_proto.agents import Answer
from minehive_proto.basics import Outcome
from minehive_proto.command_text import Invocation, commands_in
from minehive_proto.faults import Fault

MAX_MODEL_CALLS = 6


async def take_turn(
    words: str,
    think: Callable[[str | Outcome], Awaitable[str]],
    run: Callable[[Invocation], Awaitable[Outcome]],
    remark: Callable[[str], None],
) -> Answer:
    """`remark` gets what the model says before a command, since the command may take minutes."""
    outcomes: list[Outcome] = []
    for _ in range(MAX_MODEL_CALLS):
        try:
            reply = await think(outcomes[-1] if outcomes else words)
        except Fault:
            if not outcomes:
                raise
            # What was done must be told, or the caller would order it again.
            return Answer(text=f"{outcomes[-1].text} (My model failed after that.)", outcomes=outcomes)
        invocation = next((found for found in commands_in(reply) if not found.is_mention), None)
        if invocation is None:
            return Answer(text=reply or (outcomes[-1].text if outcomes else ""), outcomes=outcomes)
        remark(reply[: invocation.start].strip("`* \n"))
        outcomes.append(await run(invocation))
        if outcomes[-1].status == "interrupted":  # someone wants something else now
            return Answer(text=outcomes[-1].text, outcomes=outcomes)
    return Answer(text=f"I stopped after {MAX_MODEL_CALLS} commands. {outcomes[-1].text}", outcomes=outcomes)
