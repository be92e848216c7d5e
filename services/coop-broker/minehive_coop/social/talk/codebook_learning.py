"""Keeps the codebook in Postgres, and grows it from the traffic of bots that speak level 4."""

import asyncio

from sqlalchemy import delete, func, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from minehive_coop.broker import Broker
from minehive_coop.social.talk.shorthand import Codebook
from minehive_coop.social.talk.template_search import mine
from minehive_coop.tables import codebook, traffic
from minehive_proto.cooperation.talk import Entry
from minehive_store.outbox import record

SHORTHAND_LEVEL = 4
LINES_BETWEEN_LOOKS = 25
MINED_LINES = 1000
KEPT_LINES = 20_000


async def load(connection: AsyncConnection) -> Codebook:
    rows = await connection.execute(select(codebook).order_by(codebook.c.version, codebook.c.code))
    return Codebook(Entry(code=row.code, template=row.template, version=row.version) for row in rows)


class CodebookLearner:
    def __init__(self, broker: Broker) -> None:
        self._broker = broker
        self._looked_through = 0

    async def look(self) -> None:
        async with self._broker.database.transaction() as connection:
            newest = await connection.scalar(select(func.max(traffic.c.number))) or 0
            if newest < self._looked_through + LINES_BETWEEN_LOOKS:
                return
            await connection.execute(delete(traffic).where(traffic.c.number <= newest - KEPT_LINES))
        members = (await self._broker.crew.roster()).members
        speakers = [member.name for member in members if member.profile.coop_level >= SHORTHAND_LEVEL]
        theirs = select(traffic.c.form).where(traffic.c.sender.in_(speakers), ~traffic.c.form.startswith("DEF:"))
        async with self._broker.database.transaction() as connection:
            forms = list(await connection.scalars(theirs.order_by(traffic.c.number.desc()).limit(MINED_LINES)))
            book = await load(connection)
        if learned := await asyncio.to_thread(mine, forms, book):
            async with self._broker.database.transaction(locking="codebook") as connection:
                if (await load(connection)).version == book.version:  # or another copy was quicker
                    entries = [entry.model_dump() for entry in learned]
                    await connection.execute(insert(codebook), entries)
                    await record(connection, "codebook.grew", version=book.version + 1, entries=entries)
        self._looked_through = newest
