"""Deals in Postgres. A change is stored in one transaction with all that follows from it."""

from sqlalchemy import ColumnElement, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from minehive_coop.social import trust
from minehive_coop.social.deals import bargaining, forms, settlement
from minehive_coop.social.deals.bargaining import DEAL_TIME, ROUND_TIME, Move
from minehive_coop.social.deals.deal import Deal
from minehive_coop.social.deals.fulfilment import newly_due
from minehive_coop.social.jobs import job_rows, promises
from minehive_coop.social.jobs.promises import BotStock
from minehive_coop.social.talk.traffic import post
from minehive_coop.tables import deals
from minehive_proto.basics import Items, describe_items
from minehive_proto.cooperation.deals import OPEN_DEAL
from minehive_proto.faults import Fault
from minehive_store.database import database_time, from_now
from minehive_store.outbox import record
from minehive_store.paging import page

DEBT_SECONDS = 3600
_PROMISE_SECONDS = (ROUND_TIME + 2 * DEAL_TIME).total_seconds()

is_open = deals.c.status.in_(OPEN_DEAL)


def involves(name: str) -> ColumnElement[bool]:
    return (func.lower(deals.c.sender) == name.lower()) | (func.lower(deals.c.target) == name.lower())


async def matching(
    connection: AsyncConnection, *which: ColumnElement[bool], limit: int | None = None, before: str | None = None
) -> list[Deal]:
    """The newest first."""
    query = page(select(deals.c.state).where(*which), deals.c.made_at, before, limit)
    return [Deal.model_validate(state) for state in await connection.scalars(query)]


async def count(connection: AsyncConnection, *which: ColumnElement[bool]) -> int:
    return (await connection.execute(select(func.count()).select_from(deals).where(*which))).scalar_one()


async def balance_of(connection: AsyncConnection, foreigner: str) -> float:
    return await connection.scalar(select(func.sum(deals.c.balance)).where(deals.c.foreigner == foreigner)) or 0


async def debtors(connection: AsyncConnection) -> int:
    """How many foreigners have credit open, or have lately left it unpaid."""
    owing = (deals.c.balance < 0) & (deals.c.made_at > from_now(-DEBT_SECONDS))
    return await connection.scalar(select(func.count(deals.c.foreigner.distinct())).where(owing)) or 0


async def get(connection: AsyncConnection, id: str) -> Deal:
    if not (found := await matching(connection, deals.c.id == id.strip().lower())):
        raise Fault("not_found", f"There is no deal with the id {id[:40]!r}.")
    return found[0]


async def hold(connection: AsyncConnection, id: str) -> Deal:
    """Every change to a deal may promise or release something, so the promises' lock is the deals' too."""
    await promises.hold_still(connection)
    return await get(connection, id)


async def promise(connection: AsyncConnection, deal: Deal, stock: BotStock, items: Items) -> None:
    if lacking := await promises.reserve(connection, stock, items, _owner(deal, stock.bot), _PROMISE_SECONDS):
        raise Fault("conflict", f"{stock.bot} has just promised {describe_items(lacking)} to someone else.")


async def play(connection: AsyncConnection, deal: Deal, move: Move, stock: BotStock | None = None) -> None:
    """`deal` is held, and `stock` is that of a bot that pledges something."""
    after = bargaining.answer(deal, move, await database_time(connection))
    if after != deal and after.is_open and stock and move.pledge:
        await promise(connection, deal, stock, move.pledge.held)
    await store(connection, deal, after, move)


async def call_off(connection: AsyncConnection, which: ColumnElement[bool], reason: str) -> None:
    await promises.hold_still(connection)
    for deal in await matching(connection, is_open, which):
        await store(connection, deal, bargaining.call_off(deal, reason))


async def store(connection: AsyncConnection, before: Deal | None, deal: Deal, move: Move | None = None) -> None:
    """`before` is held, or None for a new deal."""
    if deal == before:
        return
    if before:
        await _keep_arrivals(connection, before, deal)
    deal = await _order_jobs(connection, before, deal)
    row = {"status": deal.status, "balance": deal.balance, "state": deal.model_dump(mode="json"), "claimed_until": None}
    if before is None:
        keys = deal.model_dump(include={"id", "ref", "sender", "target", "foreigner"})
        await connection.execute(insert(deals).values(**keys, **row))
    else:
        is_new = deal.status == "struck" != before.status
        struck = {"struck_at": func.clock_timestamp()} if is_new else {}
        await connection.execute(update(deals).where(deals.c.id == deal.id).values(**row, **struck))
    for bot in deal.bots:
        if not deal.is_open or (before and bot in before.pledges and bot not in deal.pledges):
            await promises.release(connection, _owner(deal, bot))
    whisper = deal.whisper or bool(deal.foreigner and deal.names_a_place)
    for speaker, form in forms.spoken(before, deal, move):
        await post(connection, speaker, deal.other(speaker), form, whisper=whisper)
    await _announce(connection, before, deal)


async def _keep_arrivals(connection: AsyncConnection, before: Deal, deal: Deal) -> None:
    """Until the deal ends, a bot may have to hand back what it got, or build with it."""
    for was, each in zip(before.obligations, deal.obligations, strict=False):
        receiver = deal.other(each.party)
        if each.purpose == "deliver" and receiver in deal.bots and each.delivered > was.delivered:
            items = dict.fromkeys(each.task.delivers, each.delivered)
            await promises.promise(connection, receiver, items, _owner(deal, receiver), _PROMISE_SECONDS)


async def _order_jobs(connection: AsyncConnection, before: Deal | None, deal: Deal) -> Deal:
    """A foreigner is watched once the deal has begun, since it may well pay before its turn."""
    obligations, due = list(deal.obligations), dict(newly_due(before, deal))
    for index, each in enumerate(deal.obligations):
        if each.is_cession:
            continue
        job, partner, action = each.job, deal.other(each.party), each.task
        if each.party == deal.foreigner and each.is_open and deal.has_begun:
            seconds = DEAL_TIME.total_seconds()
            job = job or await job_rows.watch(connection, each.party, partner, action, seconds, _owner(deal, partner))
            if index in due:
                await job_rows.hurry(connection, job, each.seconds)
        elif index in due:
            seconds = await job_rows.backlog(connection, each.party) + each.seconds
            if each.purpose == "make":  # from none of the items that are promised already
                job = await job_rows.start(connection, each.party, None, action, seconds, f"deal {deal.id}")
            else:
                job = await job_rows.start(connection, each.party, partner, action, seconds, _owner(deal, each.party))
        if job and deal.halted and each.is_open and each.purpose != "refund":
            await job_rows.cancel(connection, job, "The deal was called off.")
        obligations[index] = each.but(job=job)
    return deal.but(obligations=obligations)


async def _announce(connection: AsyncConnection, before: Deal | None, deal: Deal) -> None:
    facts = {"deal": deal.id, "sender": deal.sender, "target": deal.target}
    terms = {"give": str(deal.side_of(deal.sender)), "want": str(deal.side_of(deal.target))}
    if before is None:
        await record(connection, "deal.proposed", **facts, **terms)
    elif deal.status == "struck" != before.status:
        await record(connection, "deal.struck", **facts, **terms)
    if not deal.is_open:
        await record(connection, "deal.ended", **facts, status=deal.status, reason=deal.reason)
        for conduct in settlement.conduct(deal):
            await trust.report(connection, conduct)


def _owner(deal: Deal, bot: str) -> str:
    return f"deal {deal.id} {bot}"
