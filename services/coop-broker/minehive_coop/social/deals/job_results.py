"""What a job's ending shows of an obligation."""

from contextlib import suppress
from datetime import datetime
from typing import cast

from sqlalchemy import select

from minehive_coop.broker import Broker
from minehive_coop.hive.progress.plan_progress import missing
from minehive_coop.social.deals.deal import Blame, Deal, Obligation
from minehive_coop.social.deals.fulfilment import JobResult
from minehive_coop.social.jobs.promises import BotStock
from minehive_coop.social.jobs.stocktaking import game_of, take_stock
from minehive_coop.social.jobs.transitions import SERVER_HUNG, Job
from minehive_coop.tables import jobs
from minehive_proto.basics import Ending
from minehive_proto.faults import Fault


def result_of(deal: Deal, job: Job) -> JobResult:
    delivered = sum(job.delivered.values()) or job.data.get("standing", 0)
    has_tossed = bool(job.data.get("tossed") or job.data.get("unknown")) or job.data.get("code") == SERVER_HUNG
    return JobResult(cast(Ending, job.status), job.reason, delivered, _blame(deal, job), has_tossed=has_tossed)


def after_outage(each: Obligation, job: Job, gain: int) -> JobResult:
    """`gain` is the change in our bot's count of the item since the job began."""
    if job.is_watched:
        if gain >= each.amount and job.action.delivers:
            return JobResult("done", f"{job.bot} holds the items.")
        # One who was told to pay may have tossed while the bot was away.
        return JobResult("interrupted", job.reason, max(gain, 0), may_repeat=each.status == "waiting" and gain <= 0)
    if gain < 0 and each.purpose != "make":
        reason = f"{job.reason} {-gain} were tossed, and nobody saw where they went."
        return JobResult("interrupted", reason, has_tossed=True)
    return JobResult("interrupted", job.reason, may_repeat=True)


async def inspect(
    broker: Broker, deal: Deal, each: Obligation, job: Job, now: datetime
) -> tuple[JobResult, BotStock | None]:
    """With the stock of a bot that has made something. Raises a Fault while the bot may yet come back."""
    has_made = each.purpose == "make" and job.status == "done"
    if not has_made and not job.was_outage:
        return result_of(deal, job), None
    roster = await broker.crew.roster()
    bot = roster.named(job.bot)
    gone = JobResult("interrupted", f"{job.bot} has left the game.", has_tossed="unknown" in job.data)
    if bot is None or bot.state == "failed":
        return gone, None
    try:
        stock = await take_stock(broker, bot, game_of(roster))
    except Fault:
        if deal.halted or now > (each.deadline or deal.deadline):
            return gone, None
        raise
    if has_made:
        return result_of(deal, job), stock
    before = await broker.database.scalar(select(jobs.c.inventories).where(jobs.c.id == job.id)) or {}
    held = stock.situation.inventory
    gain = sum(held.get(item, 0) - before[job.bot].get(item, 0) for item in job.action.delivers) if before else 0
    if gain < 0 and not job.is_watched and (receiver := roster.named(job.beneficiary)) and receiver.name in before:
        with suppress(Fault):  # if it cannot tell, the items' fate stays unknown
            got = (await take_stock(broker, receiver, stock.game)).situation.inventory
            if not missing(job.action.delivers, missing(got, before[receiver.name])):
                return JobResult("done", f"{receiver.name} holds the items."), None
    return after_outage(each, job, gain), None


def _blame(deal: Deal, job: Job) -> Blame:
    if job.status in ("done", "interrupted"):
        return "nobody"
    if not job.is_doers_fault and job.status != "refused":
        return "receiver"
    if job.is_watched or job.data.get("code") == "missing_items":
        return "doer"
    # A foreigner can hide or run, and so make any meeting fail.
    return "nobody" if deal.foreigner and job.beneficiary and job.action.meets else "mishap"
