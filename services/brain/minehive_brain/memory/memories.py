"""One agent's memory in Postgres: a conversation with each caller, a summary, and facts."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import delete, insert, select
from sqlalchemy.dialects import postgresql
from sqlalchemy.ext.asyncio import AsyncConnection

from minehive_brain.tables import facts, messages, summaries
from minehive_proto.agents.messages import API_CALLER, Caller
from minehive_proto.basics import MAX_TEXT_CHARACTERS, storable
from minehive_proto.brain.memories import MAX_FACTS, MAX_TURNS, Memory
from minehive_proto.faults import Fault
from minehive_proto.profiles.personas import MAX_TEMPLATE_CHARACTERS, Line
from minehive_store.database import from_now, lock

GUEST_LINES = 8
GUEST_SECONDS = 3600
_IS_STALE = messages.c.of_guest & (messages.c.at < from_now(-GUEST_SECONDS))


@dataclass(frozen=True)
class Remembered:
    number: int
    line: Line


class Memories:
    def __init__(self, connection: AsyncConnection, agent: str) -> None:
        self._connection = connection
        self._agent = agent.lower()

    async def conversation(self, caller: Caller) -> list[Remembered]:
        """Oldest first. It is the caller's alone, so that nobody's words steer a turn of higher authority."""
        is_guest = caller.role == "guest"
        theirs = select(messages).filter_by(agent=self._agent, caller=caller.name.lower(), of_guest=is_guest)
        theirs = theirs.where(~_IS_STALE)
        newest = theirs.order_by(messages.c.number.desc()).limit(GUEST_LINES if is_guest else MAX_TURNS)
        rows = (await self._connection.execute(newest)).all()
        return [Remembered(row.number, _line(row.role, row.content)) for row in reversed(rows)]

    async def add(self, caller: Caller, lines: Sequence[Line]) -> None:
        whose = {"agent": self._agent, "caller": caller.name.lower(), "of_guest": caller.role == "guest"}
        await self._connection.execute(insert(messages), [whose | line.model_dump() for line in lines])
        await self._connection.execute(delete(messages).filter_by(agent=self._agent).where(_IS_STALE))

    async def summary(self) -> str:
        return await self._connection.scalar(select(summaries.c.text).filter_by(agent=self._agent)) or ""

    async def fold(self, old: Sequence[Remembered], before: str, after: str) -> None:
        """Swap lines for a summary in one step, unless the memory has changed since they were read."""
        await self._lock()
        folded = delete(messages).where(messages.c.number.in_([each.number for each in old]))
        if await self.summary() != before or (await self._connection.execute(folded)).rowcount != len(old):
            raise Fault("conflict", "The memory changed while it was being summarised.")
        await self._set_summary(after)

    async def facts(self) -> list[str]:
        ours = select(facts.c.text).filter_by(agent=self._agent).order_by(facts.c.number)
        return list(await self._connection.scalars(ours))

    async def learn(self, text: str, *, overheard: bool) -> None:
        await self._lock()
        await self._connection.execute(delete(facts).filter_by(agent=self._agent, text=text))
        await self._connection.execute(insert(facts).values(agent=self._agent, text=text, overheard=overheard))
        by_worth = select(facts.c.number).filter_by(agent=self._agent).order_by("overheard", facts.c.number.desc())
        await self._connection.execute(delete(facts).where(facts.c.number.in_(by_worth.offset(MAX_FACTS))))

    async def whole(self) -> Memory:
        kept = select(messages).filter_by(agent=self._agent, of_guest=False).order_by(messages.c.number.desc())
        rows = (await self._connection.execute(kept.limit(MAX_TURNS))).all()
        turns = [_line(row.role, row.content) for row in reversed(rows)]
        return Memory(summary=await self.summary(), facts=await self.facts(), turns=turns)

    async def replace(self, memory: Memory) -> None:
        await self._lock()
        for table in (messages, summaries, facts):
            await self._connection.execute(delete(table).filter_by(agent=self._agent))
        if memory.summary:
            await self._set_summary(memory.summary)
        if memory.facts:
            rows = [{"agent": self._agent, "text": text, "overheard": False} for text in dict.fromkeys(memory.facts)]
            await self._connection.execute(insert(facts), rows)
        if memory.turns:
            spoken = zip(callers_of(memory.turns), memory.turns, strict=True)
            rows = [{"agent": self._agent, "caller": name.lower()} | line.model_dump() for name, line in spoken]
            await self._connection.execute(insert(messages), rows)

    async def _set_summary(self, text: str) -> None:
        text = storable(text[:MAX_TEXT_CHARACTERS])
        upsert = postgresql.insert(summaries).values(agent=self._agent, text=text)
        await self._connection.execute(upsert.on_conflict_do_update(index_elements=["agent"], set_={"text": text}))

    async def _lock(self) -> None:
        await lock(self._connection, f"memory of {self._agent}")


def callers_of(turns: Sequence[Line]) -> list[str]:
    """Each line belongs to whoever spoke last, and those before anyone has to the first speaker."""
    found = (re.match(r"([\w .]{1,32}): ", line.content) if line.role == "user" else None for line in turns)
    speakers = [each[1] if each else None for each in found]
    last = next(filter(None, speakers), API_CALLER.name)
    return [last := speaker or last for speaker in speakers]


def _line(role: str, content: str) -> Line:
    return Line.model_validate({"role": role, "content": content[:MAX_TEMPLATE_CHARACTERS]})
