"""Turns what is asked into a row: a refusal, a job of one of our bots, or a REQ to someone else."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from sqlalchemy.ext.asyncio import AsyncConnection

from minehive_coop.broker import Broker
from minehive_coop.hive.intake.terms import spelt
from minehive_coop.hive.records import goal_rows
from minehive_coop.social import trust
from minehive_coop.social.actions.action import Action
from minehive_coop.social.actions.reading import read_action
from minehive_coop.social.jobs import job_rows, promises
from minehive_coop.social.jobs.free_ground import place_to_read_beside
from minehive_coop.social.jobs.promises import BotStock
from minehive_coop.social.jobs.stocktaking import game_of, still_needed, take_stock
from minehive_coop.social.requests import credit, request_rows, willingness
from minehive_coop.social.requests.transitions import StoredRequest
from minehive_coop.tables import jobs
from minehive_proto.agents.messages import Member, Roster
from minehive_proto.basics import Items, describe_items
from minehive_proto.cooperation.requests import REQUEST_SECONDS
from minehive_proto.cooperation.trust import TrustScore

# A job that is waited for ends a little sooner than its request, so that the answer can tell what came of it.
QUICK_JOB_SECONDS = REQUEST_SECONDS - 3
NO_GIFTS = (
    "Only an operator may ask for that: this swarm makes no gifts to guests unless its owner sets "
    "MINEHIVE_GUEST_CREDIT. A guest may ask for status or inventory, or offer a trade."
)


class RequestRefused(Exception):
    """Ends a request as refused, with this reason."""


@dataclass(frozen=True)
class Candidate:
    """What was seen of one of our bots, before the transaction in which it takes the work on or refuses."""

    bot: Member
    stock: BotStock
    sender: str
    action: Action
    needs: Items
    is_far: bool
    standing: TrustScore | None
    """Of a guest who asks for a gift."""


async def size_up(
    broker: Broker,
    roster: Roster,
    bot: Member,
    sender: str,
    action: Action,
    params: Mapping[str, Any] | str,
    *,
    is_guest: bool,
) -> Candidate:
    if is_guest and not broker.settings.guest_credit:
        raise RequestRefused(NO_GIFTS)
    if reason := willingness.unwilling(bot, action, for_guest=is_guest):
        raise RequestRefused(reason)
    stock = await take_stock(broker, bot, game_of(roster))
    sender = spelt(sender, stock.situation.players) or sender
    sender_at = stock.situation.in_view.get(sender)
    if sender_at is None and (ours := roster.named(sender)):
        theirs = await take_stock(broker, ours, stock.game)
        if reason := stock.against_meeting(theirs):  # the coordinates that it names are of its own dimension, too
            raise RequestRefused(reason)
        sender_at = theirs.situation.position
    if action.meets and sender_at is None:
        raise RequestRefused(f"{bot.name} cannot see {sender}. Come closer, and ask again.")
    read = partial(read_action, action.name, params, stock.game)
    action = read(await place_to_read_beside(broker, bot, sender_at or stock.situation.position, read))
    is_far = willingness.is_far(stock.situation, sender_at if action.meets else action.place)
    standing = None
    if is_guest and action.delivers:
        if is_far:
            raise RequestRefused(f"{bot.name} is too far off for that. Come closer, and ask again.")
        standing = (await trust.standings(broker.bus, [sender], bot.name))[sender]
    needs = {} if action.fetches else await still_needed(broker, bot, action)
    return Candidate(bot, stock, sender, action, needs, is_far, standing)


async def take_on(
    connection: AsyncConnection, request: StoredRequest, candidate: Candidate, guest_credit: int
) -> StoredRequest:
    """Raises RequestRefused, having stored nothing."""
    bot, action, stock = candidate.bot.name, candidate.action, candidate.stock
    its_jobs = await job_rows.of_bot(connection, bot)
    has_goal = any(bot in goal.team for goal in await goal_rows.open_goals(connection))
    if reason := willingness.busy(bot, stock.situation, action, its_jobs, has_goal=has_goal):
        raise RequestRefused(reason)
    cost = await _charge(connection, candidate, guest_credit)
    is_long = action.is_long or candidate.is_far
    earlier = sum(job.action.seconds_allowed for job in its_jobs)
    seconds = earlier + action.seconds_allowed if is_long else QUICK_JOB_SECONDS
    origin = request_rows.origin_of(request)
    if await promises.reserve(connection, stock, candidate.needs, origin, seconds):
        raise RequestRefused(_shortage(stock, candidate.needs, await promises.spare(connection, stock)))
    job = await job_rows.start(connection, bot, candidate.sender, action, seconds, origin)
    facts = {"sender": candidate.sender, "target": bot, "params": action.params, "job": job, "is_long": is_long}
    return request.model_copy(update=facts | {"cost": cost})


async def send_out(connection: AsyncConnection, request: StoredRequest, action: Action) -> StoredRequest:
    """The watch has time for a long job; an answer, or the lack of one, cuts it short."""
    job = None
    if action.can_be_watched:
        seconds = REQUEST_SECONDS + action.seconds_allowed
        origin = request_rows.origin_of(request)
        job = await job_rows.watch(connection, request.target, request.sender, action, seconds, origin)
    return request.model_copy(update={"job": job, "is_long": action.is_long, "params": action.params})


async def _charge(connection: AsyncConnection, candidate: Candidate, base: int) -> int:
    if candidate.standing is None:
        return 0
    # The bot could not tell its own missed toss from a payment, nor a part payment from its own stock.
    for job in await job_rows.matching(connection, job_rows.is_open & (jobs.c.beneficiary == candidate.bot.name)):
        if job.is_watched and (awaited := job.action.delivers.keys() & candidate.action.delivers.keys()):
            raise RequestRefused(f"{candidate.bot.name} is waiting for {min(awaited)} itself. Ask again later.")
    cost = credit.worth(candidate.action.delivers) or 0
    own = await request_rows.spent(connection, request_rows.sent_by(candidate.sender))
    left = credit.credit_left(base, candidate.standing, own, await request_rows.spent(connection))
    if cost > left:
        most = {item: count * left // cost for item, count in candidate.action.delivers.items()}
        raise RequestRefused(
            f"A guest's credit is small: yours covers {describe_items(most)} now. It grows with trust."
        )
    return cost


def _shortage(stock: BotStock, needs: Items, spare: Items) -> str:
    item = next(item for item, count in needs.items() if spare.get(item, 0) < count)
    held = stock.situation.inventory.get(item, 0)
    if held < needs[item]:
        return f"{stock.bot} has {held} {item}, and that takes {needs[item]}."
    return f"{stock.bot} can spare only {spare.get(item, 0)} {item}. The rest is promised, or needed for its own work."
