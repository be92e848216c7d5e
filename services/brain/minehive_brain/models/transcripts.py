"""Keeps the latest model calls word for word, without keys, so that people can see why a bot did what it did."""

import os
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, get_args

from sqlalchemy import Update, delete, func, insert, select, update

from minehive_brain.models.asks import ChatMessage, ModelAsk, Prompt
from minehive_brain.models.providers.client import ModelReply
from minehive_brain.models.providers.failures import ModelFailure, without_secrets
from minehive_brain.models.providers.routes import ModelRoute
from minehive_brain.tables import transcripts
from minehive_proto.agents.messages import Caller
from minehive_proto.basics import MAX_TEXT_CHARACTERS, Ending, storable
from minehive_proto.brain.transcripts import ModelCall, ModelCallQuery, ModelCallRef, ModelCalls, Transcript
from minehive_proto.faults import Fault
from minehive_proto.headers import trace_id
from minehive_proto.profiles.personas import Line, ModelSpec, Persona
from minehive_store.database import Database

KEPT_CALLS = 5000
# With these, a transcript and a page of the list each fit into one message on the bus.
PROMPT_CHARACTERS = 64_000
REPLY_CHARACTERS = 16_000
LISTED_CHARACTERS = 500

_RESULT = re.compile(rf"Result of \S+ \(({'|'.join(get_args(Ending))})\): (.*)", re.DOTALL)


class Transcripts:
    """Writing never fails a call: while the database is away, the record has a gap."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(
        self, ask: ModelAsk, route: ModelRoute, prompt: Prompt, ending: ModelReply | ModelFailure, seconds: float
    ) -> int | None:
        """Returns the call's number."""
        clean = _cleaner(ask.persona, route.key)
        texts = [clean(_text_of(message)) for message in prompt.messages]
        parts = zip(prompt.messages, within(texts, PROMPT_CHARACTERS), strict=True)
        row: dict[str, Any] = {
            "trace": trace_id.get(),
            "key": ask.agent and ask.agent.lower(),
            "agent": ask.agent,
            "caller": ask.caller and storable(ask.caller.name),
            "goal": ask.goal,
            "purpose": ask.purpose,
            "model": route.label,
            "prompt": [{"role": message["role"], "content": text} for message, text in parts],
            "tools": [tool["function"]["name"] for tool in prompt.tools],
            "news": clipped(clean(ask.news) if ask.news else "".join(texts[-1:]), MAX_TEXT_CHARACTERS),
            "seconds": round(seconds, 3),
        }
        if isinstance(ending, ModelFailure):
            row |= {"reply": "", "failure": clean(ending.sentence), "prompt_tokens": 0, "reply_tokens": 0}
        else:
            call = f"{ending.tool_call.name}({ending.tool_call.arguments})" if ending.tool_call else ""
            row |= {
                "reply": clipped(clean(f"{ending.text}\n{call}".strip()), REPLY_CHARACTERS),
                "prompt_tokens": ending.tokens.prompt,
                "reply_tokens": ending.tokens.reply,
                "dollars": ending.dollars,
            }
        with suppress(Fault):
            async with self._database.transaction() as connection:
                added = await connection.execute(insert(transcripts).values(row).returning(transcripts.c.number))
                number: int = added.scalar_one()
                await connection.execute(delete(transcripts).where(transcripts.c.number <= number - KEPT_CALLS))
            return number
        return None

    async def note_command(self, number: int | None, command: str, persona: Persona) -> None:
        command = clipped(_cleaner(persona)(command), MAX_TEXT_CHARACTERS)
        await self._change(update(transcripts).filter_by(number=number).values(command=command))

    async def note_result(self, agent: str, caller: Caller, news: Line, persona: Persona) -> None:
        """The model is told how each command ended, so that line is the outcome of the turn's last command."""
        if news.role != "system" or not (result := _RESULT.match(news.content)):
            return
        turn = {"key": agent.lower(), "caller": storable(caller.name), "trace": trace_id.get()}
        last = select(func.max(transcripts.c.number)).filter_by(**turn).where(transcripts.c.command.is_not(None))
        change = update(transcripts).where(transcripts.c.number == last.scalar_subquery())
        outcome = {"status": result[1], "text": clipped(_cleaner(persona)(result[2]), MAX_TEXT_CHARACTERS)}
        await self._change(change.where(transcripts.c.outcome.is_(None)).values(outcome=outcome))

    async def latest(self, query: ModelCallQuery) -> ModelCalls:
        newest = select(*(transcripts.c[name] for name in ModelCall.model_fields))
        if query.agent:
            newest = newest.filter_by(key=query.agent.lower())
        if query.goal:
            newest = newest.filter_by(goal=query.goal)
        if query.before:
            newest = newest.where(transcripts.c.number < query.before)
        rows = await self._database.execute(newest.order_by(transcripts.c.number.desc()).limit(query.limit))
        return ModelCalls(calls=[ModelCall.model_validate(_abridged(row._asdict())) for row in rows])

    async def whole(self, call: ModelCallRef) -> Transcript:
        row = (await self._database.execute(select(transcripts).filter_by(number=call.number))).first()
        if row is None:
            raise Fault("not_found", f"There is no model call {call.number}. Only the last {KEPT_CALLS} are kept.")
        return Transcript.model_validate(row._asdict())

    async def _change(self, change: Update) -> None:
        with suppress(Fault):
            await self._database.execute(change)


def clipped(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: max(most - 1, 0)]}…"[:most]


def within(texts: Sequence[str], characters: int) -> list[str]:
    """Cuts the longest texts until all fit, so that a long system prompt does not push the last words out."""
    left = characters
    for count, length in zip(range(len(texts), 0, -1), sorted(map(len, texts)), strict=True):
        if length * count > left:
            return [clipped(text, left // count) for text in texts]
        left -= length
    return list(texts)


def _cleaner(persona: Persona, key: str | None = None) -> Callable[[str], str]:
    models = (persona.model, persona.code_model, persona.vision_model, persona.embedding, *persona.fallback_models)
    params = [each.params for each in models if isinstance(each, ModelSpec)]
    return lambda text: storable(without_secrets(text, os.environ, {"api_key": key}, *params))


def _text_of(message: ChatMessage) -> str:
    content = message["content"]
    return content if isinstance(content, str) else "\n".join(part.get("text", "[a picture]") for part in content)


def _abridged(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _abridged(each) for name, each in value.items()}
    return clipped(value, LISTED_CHARACTERS) if isinstance(value, str) else value
