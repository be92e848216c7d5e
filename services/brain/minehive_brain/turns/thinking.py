"""Answers one model call of a turn. What it remembers is in Postgres, so any copy can serve any agent."""

from dataclasses import replace
from functools import partial

from minehive_brain.memory.memories import Memories
from minehive_brain.memory.summariser import Summariser
from minehive_brain.models.asks import ModelAsk
from minehive_brain.models.calling import PromptTooLong
from minehive_brain.parts import BrainParts
from minehive_brain.turns import replies
from minehive_brain.turns.tool_offer import ToolChooser
from minehive_brain.turns.turn_prompt import Recollection, turn_prompt
from minehive_proto.basics import MAX_TEXT_CHARACTERS
from minehive_proto.brain.memories import MemoryOf
from minehive_proto.brain.thoughts import HasModel, Think, Thought
from minehive_proto.cooperation.talk import FROM_OTHER_BOT
from minehive_proto.profiles.personas import Line, Persona
from minehive_service.quick_tool_list import QuickToolList
from minehive_service.tool_list_copy import ToolListCopy

RECALLED_FACTS = 5
LEAST_WORDS_OF_A_FACT = 4


class Thinking:
    def __init__(self, parts: BrainParts) -> None:
        self._parts = parts
        self._summariser = Summariser(parts)
        self._tools = ToolChooser(QuickToolList(ToolListCopy(parts.bus)), parts.embedder)

    async def has_model(self, whose: MemoryOf) -> HasModel:
        return HasModel(has_model=await self._parts.models.has_model(await self._parts.persona(whose.agent)))

    async def think(self, request: Think) -> Thought:
        persona = await self._parts.persona(request.agent)
        await self._parts.models.transcripts.note_result(request.agent, request.caller, request.news, persona)
        recalled = await self._recall(request, persona)
        recalled = replace(recalled, toolkit=await self._tools.toolkit(request, persona, recalled.conversation))
        is_too_long = len(recalled.conversation) + 2 > persona.max_messages
        try:
            thought = await self._ask(request, persona, recalled)
        except PromptTooLong:
            if not recalled.conversation:
                raise
            thought = await self._ask(request, persona, replace(recalled, conversation=_only_the_order(request)))
            is_too_long = True

        is_guest = request.caller.role == "guest"
        reply = Line(role="assistant", content=replies.as_text(thought)[:MAX_TEXT_CHARACTERS])
        async with self._parts.database.transaction() as connection:
            memories = Memories(connection, request.agent)
            await memories.add(request.caller, [request.news, reply])
            if not is_guest and not thought.command and is_statement(request.news):
                await memories.learn(request.news.content[:MAX_TEXT_CHARACTERS], overheard=True)
        # A summary waits for the end of the turn if it can, since it would compete for the model.
        can_wait = thought.command and len(recalled.conversation) < 2 * persona.max_messages
        if is_too_long and not is_guest and not can_wait:
            self._summariser.start(request, persona)
        return thought

    async def _ask(self, request: Think, persona: Persona, recalled: Recollection) -> Thought:
        prompt = partial(turn_prompt, request, persona, recalled)
        ask = ModelAsk("chat", persona, prompt, request.agent, request.caller, request.goal, request.news.content)
        completion = await self._parts.models.complete(ask)
        thought = replies.read_reply(completion, request.commands, request.agent, recalled.toolkit.usable)
        if thought.command:
            await self._parts.models.transcripts.note_command(completion.number, str(thought.command), persona)
        return thought

    async def _recall(self, request: Think, persona: Persona) -> Recollection:
        async with self._parts.database.transaction() as connection:
            memories = Memories(connection, request.agent)
            conversation = [each.line for each in await memories.conversation(request.caller)]
            if request.caller.role == "guest":  # notes and facts may tell where the base is
                return Recollection(conversation)
            summary, facts = await memories.summary(), await memories.facts()
        recent = conversation[-2 * persona.max_messages :]
        in_view = {line.content for line in recent}
        facts = [fact for fact in facts if fact not in in_view]
        nearest = await self._parts.embedder.nearest(persona, request.agent, request.topic, facts, RECALLED_FACTS)
        return Recollection(recent, summary, [facts[index] for index in sorted(nearest)])


def _only_the_order(request: Think) -> list[Line]:
    order = Line(role="user", content=f"{request.caller.name}: {request.topic}")
    return [] if request.news.content in (order.content, request.topic) else [order]


def is_statement(news: Line) -> bool:
    """Words that led to no command and ask nothing, such as "my house is the blue one", may be wanted later."""
    said = news.content.partition(": ")[2]
    words = said.split() if news.role == "user" and not said.startswith(FROM_OTHER_BOT) else []
    return len(words) >= LEAST_WORDS_OF_A_FACT and not words[-1].endswith("?")
