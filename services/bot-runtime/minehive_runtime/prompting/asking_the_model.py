"""Questions to a bot's model, by way of the brain."""

import itertools
from collections import Counter
from contextlib import nullcontext, suppress
from contextvars import ContextVar
from typing import Any, TypeVar

from minehive_game.words.hiding import without_coordinates
from minehive_proto import subjects
from minehive_proto.agents.messages import Caller
from minehive_proto.basics import describe_items
from minehive_proto.brain.consultations import Consultation, PromptState
from minehive_proto.brain.memories import MemoryOf
from minehive_proto.brain.thoughts import Aside
from minehive_proto.calls import Call, Reply
from minehive_proto.faults import Fault
from minehive_proto.profiles.personas import Line
from minehive_proto.skills.looking import Entities, Nearby
from minehive_runtime.parts import AgentParts
from minehive_runtime.prompting.wait_notice import notice_in_hand
from minehive_service.retry import call_patiently

BLOCK_RADIUS = 8
CREATURE_RADIUS = 24
MOST_LISTED = 10
NIGHTFALL_TICKS = 12000

Question = TypeVar("Question", bound=Consultation)

goal_in_hand: ContextVar[str | None] = ContextVar("goal_in_hand", default=None)
"""The id of the goal that model calls are put down to."""
topic_in_hand: ContextVar[str] = ContextVar("topic_in_hand", default="")
"""The words that began the turn."""


async def note(parts: AgentParts, caller: Caller, news: Line) -> None:
    """Add a line to the caller's conversation, with no model call."""
    with suppress(Fault):
        await parts.bus.call(subjects.NOTE, Aside(agent=parts.body.name, caller=caller, news=news))


async def has_model(parts: AgentParts) -> bool:
    try:
        return (await parts.bus.call(subjects.HAS_MODEL, MemoryOf(agent=parts.body.name))).has_model
    except Fault:  # the planner and everyday words need no brain
        return False


async def consult(parts: AgentParts, caller: Caller, call: Call[Question, Reply], **fields: Any) -> Reply:
    """Waits out rate limits, which the agent's status shows meanwhile."""
    situation = await _situation(parts, caller)
    question = call.request(
        agent=parts.body.name, caller=caller, goal=goal_in_hand.get(), situation=situation, **fields
    )
    notice = notice_in_hand.get()
    with notice.during_call() if notice else nullcontext() as held_back:

        def waiting(reason: str) -> None:
            parts.session.waiting = reason
            if reason and held_back:
                held_back(reason)

        return await call_patiently(parts.bus, call, question, waiting)


async def _situation(parts: AgentParts, caller: Caller) -> PromptState:
    senses, notes = parts.body.senses, parts.notebook.notes
    action = parts.reflexes.doing or ""
    stats = (
        f"Position: {senses.position}. Health: {senses.health or 0:g}/20. Food: {senses.food or 0:g}/20. "
        f"It is {'day' if senses.time_of_day < NIGHTFALL_TICKS else 'night'}. Doing: {action or 'nothing'}."
    )
    with suppress(Fault):  # a bot that is not in the game can still talk
        stats += await _surroundings(parts)
    inventory = f"Inventory: {describe_items(senses.inventory)}."
    if caller.role == "guest":
        return PromptState(stats=without_coordinates(stats), inventory=inventory, action=without_coordinates(action))
    newest = list(notes.places.items())[-MOST_LISTED:]
    return PromptState(
        stats=stats,
        inventory=inventory,
        action=action,
        self_prompt=f"Your own goal: {notes.pursuit.text}\n" if notes.pursuit else "",
        places=f"Saved places: {'; '.join(f'{name} at {at}' for name, at in newest)}\n" if newest else "",
    )


async def _surroundings(parts: AgentParts) -> str:
    blocks = (await parts.body.ask(Nearby(radius=BLOCK_RADIUS))).blocks
    seen = (await parts.body.ask(Entities(radius=CREATURE_RADIUS))).entities
    players = [entity.name for entity in seen if entity.player][:MOST_LISTED]
    mobs = Counter(entity.name for entity in seen if not entity.player).most_common(MOST_LISTED)
    near = [*players, *(f"{count} {name}" for name, count in mobs), *itertools.islice(blocks, MOST_LISTED)]
    return f"\nNearby: {', '.join(near) or 'nothing'}."
