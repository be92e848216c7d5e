"""Reads and writes the spending tables, inside one transaction that holds their lock."""

from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from typing import Any

from sqlalchemy import Row, delete, func, select
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from minehive_brain.models.providers.traits import Tokens
from minehive_brain.models.spending.backoff import Pause
from minehive_brain.models.spending.limits import Reservation, Spending, SpendingSoFar, Tally
from minehive_brain.tables import calls, pauses, starts, tallies, tickets
from minehive_store.database import Database

EVER = "ever"
SWARM = "swarm"
GUESTS = "guests"
MINUTE = timedelta(minutes=1)
FAILURES_ARE_REMEMBERED = timedelta(minutes=10)


def cooldown_of(agent: str | None) -> str:
    return f"agent {(agent or '').lower()}"


def _accounts(guest: str | None) -> list[str]:
    return [SWARM, GUESTS, f"guest {guest}"] if guest else [SWARM]


class SpendingRows:
    def __init__(self, connection: AsyncConnection, now: datetime) -> None:
        self.execute = connection.execute
        self.now = now
        self.today = now.astimezone(UTC).date().isoformat()

    async def standing(self, claim: Reservation) -> SpendingSoFar:
        sums = await self.tallies(_accounts(claim.guest))
        under_way = (await self.execute(select(tickets))).all()

        def account(whose: str) -> Spending:
            held = (
                Tally(1, t.dollars or Decimal(0), t.unpriced_tokens) for t in under_way if whose in _accounts(t.guest)
            )
            return Spending(
                sums.get((self.today, whose), Tally()), sums.get((EVER, whose), Tally()), sum(held, Tally())
            )

        recent = select(starts).where(starts.c.at > self.now - MINUTE).order_by(starts.c.at.desc())
        ages = [((self.now - row.at).total_seconds(), row.by_guest) for row in await self.execute(recent)]
        cooldown = await self.pause(cooldown_of(claim.agent)) if claim.cooldown else None
        return SpendingSoFar(
            swarm=account(SWARM),
            guests=account(GUESTS),
            guest=account(f"guest {claim.guest}"),
            ages=[age for age, _ in ages],
            guest_ages=[age for age, by_guest in ages if by_guest],
            cooldown_seconds=min(cooldown.seconds, claim.cooldown) if cooldown else 0,
            pause=await self.pause(claim.endpoint),
        )

    async def tallies(self, accounts: Iterable[str]) -> dict[tuple[str, str], Tally]:
        wanted = select(tallies).where(tallies.c.period.in_([self.today, EVER]), tallies.c.whose.in_(accounts))
        return {(r.period, r.whose): Tally(r.calls, r.dollars, r.unpriced_tokens) for r in await self.execute(wanted)}

    async def pause(self, name: str) -> Pause | None:
        row = (await self.execute(select(pauses).filter_by(name=name))).first()
        if not row or row.until < self.now - FAILURES_ARE_REMEMBERED:
            return None
        return Pause((row.until - self.now).total_seconds(), row.trouble, row.failures, row.reason)

    async def set_pause(self, name: str, pause: Pause | None) -> None:
        await self.execute(delete(pauses).filter_by(name=name))
        if pause:
            until = self.now + timedelta(seconds=pause.seconds)
            told = {"trouble": pause.trouble, "failures": pause.failures, "reason": pause.reason}
            await self.execute(insert(pauses).values(name=name, until=until, **told))

    async def charge(self, ticket: Row[Any], tokens: Tokens, dollars: Decimal | None, unpriced_tokens: int) -> None:
        """With `unpriced_tokens`, the dollars are a guess, which counts for the budgets and stays out of the log."""
        whose = {"agent": ticket.agent, "goal": ticket.goal, "model": ticket.model, "trace": ticket.trace}
        used = {"prompt_tokens": tokens.prompt, "reply_tokens": tokens.reply}
        await self.execute(insert(calls).values(**whose, **used, dollars=None if unpriced_tokens else dollars))
        added = {"calls": 1, "dollars": dollars or 0, "unpriced_tokens": unpriced_tokens}
        keys = [(self.today, whose) for whose in _accounts(ticket.guest)]
        keys += [(EVER, whose) for whose in _accounts(ticket.guest)[:2]]
        new = insert(tallies).values([{"period": period, "whose": whose} | added for period, whose in keys])
        sums = {name: tallies.c[name] + new.excluded[name] for name in added}
        await self.execute(new.on_conflict_do_update(index_elements=["period", "whose"], set_=sums))

    async def write_off(self, lost: Iterable[Row[Any]]) -> None:
        """A call whose answer never came may have been billed all the same, so it costs what it had reserved."""
        for ticket in lost:
            if ticket.started:
                await self.charge(ticket, Tokens(0, 0), ticket.dollars, ticket.unpriced_tokens)

    async def write_off_expired(self) -> None:
        await self.write_off(await self.execute(delete(tickets).where(tickets.c.expires < self.now).returning(tickets)))


@asynccontextmanager
async def lock_spending(database: Database) -> AsyncIterator[SpendingRows]:
    async with database.transaction(locking="spending") as connection:
        yield SpendingRows(connection, (await connection.execute(select(func.clock_timestamp()))).scalar_one())
