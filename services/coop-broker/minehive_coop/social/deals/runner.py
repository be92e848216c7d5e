"""Sees every deal through to its ending. Any number of brokers can do so side by side."""

import logging
from collections.abc import Coroutine
from datetime import datetime
from typing import Any

from sqlalchemy import delete, func, select, update

from minehive_coop.broker import Broker
from minehive_coop.social.deals import answering, bargaining, deal_rows, fulfilment, job_results, site_trading
from minehive_coop.social.deals.answering import MODEL_SECONDS
from minehive_coop.social.deals.bargaining import Move
from minehive_coop.social.deals.deal import Deal
from minehive_coop.social.deals.fulfilment import JobResult
from minehive_coop.social.jobs import job_rows
from minehive_coop.social.jobs.stocktaking import game_of
from minehive_coop.social.jobs.transitions import Job
from minehive_coop.tables import deals, jobs
from minehive_proto.cooperation.claims import CLAIMS_CHANGED
from minehive_proto.cooperation.deals import DEAL_LEVEL
from minehive_proto.faults import Fault
from minehive_service.background import Alarm, repeat
from minehive_store.database import database_time, from_now

log = logging.getLogger(__name__)

CLAIM_SECONDS = MODEL_SECONDS + 10
RETRY_SECONDS = 1
KEPT_SECONDS = 8 * 86400
# For offers from outside that came to nothing.
BRIEFLY_KEPT_SECONDS = 3600


class DealRunner:
    def __init__(self, broker: Broker) -> None:
        self.alarm = Alarm()
        self._broker = broker
        self._in_hand: set[str] = set()

    def open(self) -> None:
        self._broker.tasks.start(self._broker.pace.keep(self.look, self.alarm))
        self._broker.tasks.start(repeat(self.prune, 600))

    async def look(self) -> None:
        idle = deals.c.id.not_in(self._in_hand)
        unclaimed = func.coalesce(deals.c.claimed_until < func.now(), True)
        query = select(deals.c.state, idle & unclaimed).where(deal_rows.is_open).order_by(deals.c.struck_at)
        async with self._broker.database.transaction() as connection:
            found = [(Deal.model_validate(state), is_free) for state, is_free in await connection.execute(query)]
            if not found:
                return
            self._broker.pace.quicken()
            awaited = [each.job for deal, _ in found for each in deal.obligations if each.is_open and each.job]
            ended = await job_rows.matching(connection, jobs.c.id.in_(awaited) & ~job_rows.is_open)
            open_jobs = await job_rows.matching(connection, job_rows.is_open)
            now = await database_time(connection)
        engaged = {job.doer for job in open_jobs if not job.is_watched}
        running = {job.id for job in open_jobs if job.status == "running"}
        for deal, is_free in found:
            if deal.status == "struck":
                its = [job for job in ended if any(job.id == each.job for each in deal.obligations)]
                is_next = engaged.isdisjoint(deal.bots)
                engaged.update(deal.bots)
                has_news = its or fulfilment.cessions_due(deal)
                if is_free and (
                    has_news or fulfilment.advance(deal, {}, now, is_next=is_next, running=running) != deal
                ):
                    self._start(deal, self._advance(deal, its, now, is_next=is_next, running=running))
            elif now > deal.deadline:
                async with self._broker.database.transaction() as connection:
                    held = await deal_rows.hold(connection, deal.id)
                    await deal_rows.store(connection, held, bargaining.expire(held, now))
            elif is_free and deal.turn in deal.bots:
                self._start(deal, self._answer(deal))

    async def prune(self) -> None:
        is_idle_talk = deals.c.foreigner.is_not(None) & deals.c.struck_at.is_(None)
        is_old = deals.c.made_at < from_now(-KEPT_SECONDS)
        is_old |= is_idle_talk & (deals.c.made_at < from_now(-BRIEFLY_KEPT_SECONDS))
        await self._broker.database.execute(delete(deals).where(~deal_rows.is_open, is_old))

    def _start(self, deal: Deal, work: Coroutine[Any, Any, None]) -> None:
        async def run() -> None:
            try:
                await work
                self.alarm.ring()
            except Fault as fault:  # our own outage, or a promise that another was quicker with
                log.info("Deal %s waits: %s", deal.id, fault.detail)
                await self._claim(deal, RETRY_SECONDS, renew=True)
            finally:
                self._in_hand.remove(deal.id)

        self._in_hand.add(deal.id)
        self._broker.tasks.start(run())

    async def _claim(self, deal: Deal, seconds: float, *, renew: bool = False) -> bool:
        is_free = func.coalesce(deals.c.claimed_until < func.now(), True) | renew
        claim = update(deals).where(deals.c.id == deal.id, is_free).values(claimed_until=from_now(seconds))
        return bool(await self._broker.database.scalar(claim.returning(deals.c.id)))

    async def _answer(self, deal: Deal) -> None:
        if not await self._claim(deal, CLAIM_SECONDS):
            return
        roster = await self._broker.crew.roster()
        bot, number, stock = roster.named(deal.turn), len(deal.rounds), None
        move: Move | None = None
        if bot is None or bot.state == "failed":
            move = Move(deal.turn, "reject", number, reason=f"{deal.turn} is not in the game.")
        elif bot.profile.coop_level < DEAL_LEVEL:
            move = Move(bot.name, "reject", number, reason=answering.apology(bot))
        else:
            is_ours, for_guest = not deal.foreigner, deal.caller.role == "guest"
            partner, game = deal.terms.by, game_of(roster)
            trader = await answering.meet(self._broker, game, bot, partner, is_ours=is_ours, for_guest=for_guest)
            if not trader.standing.shut_out:
                move, stock = await answering.decide(trader, deal)
        async with self._broker.database.transaction() as connection:
            held = await deal_rows.hold(connection, deal.id)
            if held != deal:
                await connection.execute(update(deals).where(deals.c.id == deal.id).values(claimed_until=None))
            elif move:
                await deal_rows.play(connection, held, move, stock)
            else:
                ignored = held.but(status="refused", reason=answering.shut_out(deal.terms.by, deal.turn))
                await deal_rows.store(connection, held, ignored)

    async def _advance(self, deal: Deal, ended: list[Job], now: datetime, *, is_next: bool, running: set[str]) -> None:
        by_job = {each.job: each for each in deal.obligations}
        seen = {job.id: await job_results.inspect(self._broker, deal, by_job[job.id], job, now) for job in ended}
        async with self._broker.database.transaction() as connection:
            if await deal_rows.hold(connection, deal.id) != deal:
                return
            results = {}
            for id, (result, stock) in seen.items():
                results[id] = result
                try:
                    if stock:
                        await deal_rows.promise(connection, deal, stock, by_job[id].task.delivers)
                except Fault as taken:
                    results[id] = JobResult("interrupted", taken.detail, may_repeat=True)
            cessions = fulfilment.cessions_due(deal)
            for each in cessions:
                site = deal.side_of(each.party).site
                assert site and each.key
                results[each.key] = await site_trading.cede(connection, each.party, deal.other(each.party), site)
            after = fulfilment.advance(deal, results, await database_time(connection), is_next=is_next, running=running)
            await deal_rows.store(connection, deal, after)
        if cessions:
            await self._broker.bus.signal(CLAIMS_CHANGED)
