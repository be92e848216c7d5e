"""Runs a command for a caller, and ends it with exactly one outcome."""

import asyncio
import logging
from collections.abc import Callable
from typing import Any

from minehive_game.words.hiding import without_coordinates
from minehive_proto.agents.command_calls import Invocation, as_written
from minehive_proto.agents.messages import Caller
from minehive_proto.basics import MAX_TEXT_CHARACTERS, Outcome, storable
from minehive_proto.brain.thoughts import FROM_TOOL
from minehive_proto.events import Event
from minehive_proto.faults import Fault
from minehive_runtime.body_link.arbiter import Rank
from minehive_runtime.body_link.limbs import Limbs
from minehive_runtime.commands.permits import permit_for
from minehive_runtime.commands.tools import finding
from minehive_runtime.order import Order, Refusal
from minehive_runtime.parts import AgentParts
from minehive_runtime.speech.current_line import line_in_hand

log = logging.getLogger(__name__)

# Long enough for an endless command to fail, if it cannot even begin.
SETTLE_SECONDS = 1.5


async def run_command(
    parts: AgentParts,
    caller: Caller,
    invocation: Invocation,
    goes_on: Callable[[str], None] = lambda _: None,
    *,
    is_typed: bool = False,
) -> Outcome:
    session = parts.session
    try:
        command = await finding.command_or_tool(parts, caller.role, invocation.name)
        stops = parts.arbiter.stops
        await parts.body.absence.wait()
        if stops != parts.arbiter.stops:
            raise Refusal("Stopped before it began.")
        if session.state != "online" or session.game is None:
            raise Refusal(f"{parts.body.name} is not in the game. {session.reason}".strip())
        with Limbs(parts.body, parts.arbiter, f"!{command.name}", Rank.ORDER, command.seconds) as limbs:
            limbs.permit = permit_for(parts, caller)

            def has_no_end(words: str) -> None:
                limbs.claim.is_endless = True
                goes_on(words)

            order = Order(
                **vars(parts), caller=caller, game=session.game, limbs=limbs, goes_on=has_no_end, is_typed=is_typed
            )
            outcome = await command.run(order, invocation)
    except Refusal as refusal:
        outcome = Outcome(status="refused", text=str(refusal))
    except Fault as fault:
        if fault.code in ("invalid", "not_items"):
            outcome = Outcome(status="refused", text=fault.detail)
        else:
            outcome = Outcome(status="failed", text=fault.detail, data={"code": fault.code})
    except Exception:  # a user's own command may raise anything
        log.exception("!%s failed", invocation.name)
        outcome = Outcome(status="failed", text=f"!{invocation.name} has a fault. The runtime's log has the cause.")
    facts = {"agent": parts.body.name, "caller": caller.name, "command": invocation.name[:64]}
    facts["line"] = storable(as_written(invocation)[:MAX_TEXT_CHARACTERS])
    await parts.bus.announce(Event(type="agent.acted", data=facts | outcome.model_dump(exclude={"data"})))
    if caller.role != "guest":
        return outcome
    source = {FROM_TOOL: outcome.data[FROM_TOOL]} if FROM_TOOL in outcome.data else {}
    return Outcome(status=outcome.status, text=without_coordinates(outcome.text), data=source)


async def run_until_under_way(
    parts: AgentParts, caller: Caller, invocation: Invocation, *, is_typed: bool = False
) -> Outcome:
    """A command without an end, such as following, is left running."""
    under_way = asyncio.Future[str]()
    running = parts.tasks.start(run_command(parts, caller, invocation, under_way.set_result, is_typed=is_typed))
    try:
        endings: list[asyncio.Future[Any]] = [running, under_way]
        await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
        await asyncio.wait([running], timeout=SETTLE_SECONDS)
    except asyncio.CancelledError:
        running.cancel()
        raise
    if running.done():
        return running.result()
    if line := line_in_hand.get():
        line.going_on = running
    return Outcome(status="done", text=under_way.result())
