"""Answers one model call at a time. What it remembers is in Postgres, so any copy can serve any agent."""

from sqlalchemy import delete, insert, select

from minehive_brain import prompts
from minehive_brain.models import Completion, complete
from minehive_brain.prompts import ChatMessage
from minehive_brain.tables import calls, messages
from minehive_proto.agents import AgentRef, Empty
from minehive_proto.basics import storable
from minehive_proto.faults import Fault
from minehive_proto.logs import trace_id
from minehive_proto.profiles import Profile
from minehive_proto.thoughts import Interpret, Interpretation, Think, Thought
from minehive_store.database import Database

REMEMBERED_EXCHANGES = 8
NO_MODEL = (
    "No model is set. Start with --model NAME or set MINEHIVE_MODEL (such as openai/gpt-4o-mini), with the "
    'provider\'s key in the environment. Commands such as !help and !task("3 stone_pickaxe") need none.'
)


class Brain:
    def __init__(self, database: Database, default_model: str | None) -> None:
        self._database = database
        self._default_model = default_model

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
        completion = await self._complete(request.agent, request.profile, prompts.turn_prompt(request, conversation))
        reply = prompts.without_reasoning(completion.text)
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
        completion = await self._complete(None, request.profile, prompts.interpret_prompt(request))
        items = prompts.read_items(prompts.without_reasoning(completion.text))
        return Interpretation(items=items, tokens=completion.prompt_tokens + completion.reply_tokens)

    async def _complete(self, agent: str | None, profile: Profile, prompt: list[ChatMessage]) -> Completion:
        model = profile.model or self._default_model
        if not model:
            raise Fault("no_model", NO_MODEL)
        completion = await complete(model, prompt)
        usage = {"prompt_tokens": completion.prompt_tokens, "reply_tokens": completion.reply_tokens}
        async with self._database.transaction() as connection:
            await connection.execute(
                insert(calls).values(agent=agent, model=completion.model, trace=trace_id.get(), **usage)
            )
        return completion
