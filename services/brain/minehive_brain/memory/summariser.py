"""Folds the older half of a long conversation into the agent's summary, while the bot goes on."""

import itertools
import logging

from minehive_brain.memory.memories import Memories
from minehive_brain.models.asks import ModelAsk, Prompt
from minehive_brain.parts import BrainParts
from minehive_brain.templates import common_values, fill, transcript
from minehive_proto.brain.consultations import Consultation
from minehive_proto.faults import Fault
from minehive_proto.profiles.personas import Persona
from minehive_service.background import Tasks
from minehive_service.retry import retry_waits

log = logging.getLogger(__name__)

# Less than a turn's prompt, so that a model whose context has overflowed can still summarise.
MOST_CHARACTERS_AT_ONCE = 4000
MAX_LINE_CHARACTERS = 1000
MAX_SUMMARY_CHARACTERS = 1500


class Summariser:
    def __init__(self, parts: BrainParts) -> None:
        self._parts = parts
        self._tasks = Tasks()
        self._at_work: set[str] = set()

    def start(self, request: Consultation, persona: Persona) -> None:
        if request.agent not in self._at_work:
            self._at_work.add(request.agent)
            folding = self._tasks.start(self._fold_or_leave(request, persona))
            folding.add_done_callback(lambda _: self._at_work.discard(request.agent))

    async def _fold_or_leave(self, request: Consultation, persona: Persona) -> None:
        try:
            await retry_waits(lambda: self._fold(request, persona))
        except Fault as fault:
            log.warning("%s keeps its summary and turns as they are, until its next turn: %s", request.agent, fault)

    async def _fold(self, request: Consultation, persona: Persona) -> None:
        async with self._parts.database.transaction() as connection:
            memories = Memories(connection, request.agent)
            conversation, before = await memories.conversation(request.caller), await memories.summary()
        older = conversation[: -min(persona.max_messages // 2, len(conversation) // 2) or None]
        sizes = itertools.accumulate(min(len(each.line.content), MAX_LINE_CHARACTERS) for each in older)
        old = [each for each, size in zip(older, sizes, strict=True) if size <= MOST_CHARACTERS_AT_ONCE]
        if not old:
            return
        lines = (each.line.model_copy(update={"content": each.line.content[:MAX_LINE_CHARACTERS]}) for each in old)
        values = common_values(request, persona) | {"MEMORY": before, "TO_SUMMARIZE": transcript(lines)}
        prompt = Prompt([{"role": "user", "content": fill(persona.saving_memory, values)}])
        ask = ModelAsk("summary", persona, lambda _: prompt, request.agent, request.caller, request.goal)
        if after := (await self._parts.models.complete(ask)).text[:MAX_SUMMARY_CHARACTERS]:
            async with self._parts.database.transaction() as connection:
                await Memories(connection, request.agent).fold(old, before, after)
