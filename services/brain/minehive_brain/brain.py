"""Answers one model call at a time. What it remembers is in Postgres, so any copy can serve any agent."""

from sqlalchemy import delete, insert, select

from minehive_brain import prompts
from minehive_brain.asks import Ask, Prompt
from minehive_brain.parts import Parts
from minehive_brain.tables.memory import messages
from minehive_proto.agents import AgentRef, Empty
from minehive_proto.basics import storable
from minehive_proto.thoughts import Interpret, Interpretation, Think, Thought

REMEMBERED_EXCHANGES = 8


class Brain:
    def __init__(self, parts: Parts) -> None:
        self._database = parts.database
        self._parts = parts

    async def ready(self, _: Empty) -> Empty:
        await self._database.check()
        return Empty()

    async def think(self, request: Think) -> Thought:
        """Each caller has a conversation of their own, so a guest's words never steer an operator's turn."""
        whose = {"agent": request.agent.lower(), "caller": request.caller.name.lower()}
        recent = select(messages).filter_by(**whose).order_by(messages.c.number.desc()).limit(2 * REMEMBERED_EXCHANGES)
        async with self._database.transaction() as connection:
            rows = (await connection.execute(recent)).all()
        news = prompts.news_message(request)
        conversation = [*({"role": row.role, "content": row.content} for row in reversed(rows)), news]
        persona = await self._parts.persona(request.agent)
        prompt = Prompt(prompts.turn_prompt(request, persona.personality, conversation))
        reply = (
            await self._parts.models.complete(Ask("chat", persona, lambda _: prompt, request.agent, request.caller))
        ).text
        exchange = [news, {"role": "assistant", "content": reply or "..."}]
        async with self._database.transaction() as connection:
            await connection.execute(
                insert(messages), [whose | m | {"content": storable(m["content"])} for m in exchange]
            )
        return Thought(text=reply)

    async def forget(self, agent: AgentRef) -> Empty:
        async with self._database.transaction() as connection:
            await connection.execute(delete(messages).filter_by(agent=agent.name.lower()))
        return Empty()

    async def interpret(self, request: Interpret) -> Interpretation:
        persona = await self._parts.persona(*request.agents)
        prompt = Prompt(prompts.interpret_prompt(request))
        completion = await self._parts.models.complete(Ask("interpret", persona, lambda _: prompt, goal=request.goal))
        return Interpretation(items=prompts.read_items(completion.text), tokens=completion.tokens)
