"""From a struck deal to its settlement, as pure functions: what falls due when, and what an ended job changes."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta

from minehive_coop.social.deals.bargaining import call_off, hand_over
from minehive_coop.social.deals.deal import Blame, Deal, Obligation
from minehive_coop.social.deals.settlement import settle
from minehive_proto.basics import Ending

MAX_ATTEMPTS = 3


@dataclass(frozen=True)
class JobResult:
    """What the world showed of a job."""

    status: Ending
    reason: str = ""
    delivered: int = 0
    blame: Blame = "nobody"
    may_repeat: bool = False
    """An outage of ours cut it short, and doing it again cannot deliver twice."""
    has_tossed: bool = False


def advance(
    deal: Deal, results: Mapping[str, JobResult], now: datetime, *, is_next: bool, running: Collection[str]
) -> Deal:
    """`results` and `running` are by key. A bot carries out one deal at a time; `is_next` says that none is ahead."""
    if deal.status != "struck":
        return deal
    for index, each in enumerate(deal.obligations):
        if each.is_open and each.key and each.key in results:
            deal = _note(deal, index, results[each.key])
    if now > deal.deadline:
        deal = call_off(deal, "The deal was not carried out in time.")
    if deal.halted:
        deal = _wind_up(deal)
    elif is_next:
        deal = deal.but(has_begun=True)
    for index, each in enumerate(deal.obligations):
        # A foreigner who was told to pay before the watch ran could pay unseen, and be blamed for it.
        is_unwatched = each.party == deal.foreigner and not each.is_cession and each.job not in running
        if each.status == "waiting" and not is_unwatched and _is_due(deal, each):
            seconds = _seconds(deal, each)
            deal = _with(deal, index, each.but(status="due", seconds=seconds, deadline=now + timedelta(0, seconds)))
    return deal if any(each.is_open for each in deal.obligations) else settle(deal)


def newly_due(before: Deal | None, deal: Deal) -> list[tuple[int, Obligation]]:
    earlier = {(n, each.attempt) for n, each in enumerate(before.obligations if before else []) if each.status == "due"}
    return [(n, o) for n, o in enumerate(deal.obligations) if o.status == "due" and (n, o.attempt) not in earlier]


def cessions_due(deal: Deal) -> list[Obligation]:
    return [each for each in deal.obligations if each.is_cession and each.status == "due"]


def owed(deal: Deal, each: Obligation) -> int:
    """A foreigner who got only part of its goods owes only that part of its own, rounded up."""
    theirs = deal.deliveries(deal.other(each.party))
    if each.party == deal.foreigner and any(not other.is_open and other.status != "done" for other in theirs):
        return math.ceil(round(each.amount * deal.share_delivered(deal.other(each.party)), 6))
    return each.amount


def _note(deal: Deal, index: int, result: JobResult) -> Deal:
    each = deal.obligations[index]
    if result.may_repeat and each.attempt < MAX_ATTEMPTS and (each.purpose == "refund" or not deal.halted):
        return _with(deal, index, each.but(status="waiting", job=None, attempt=each.attempt + 1, deadline=None))
    delivered = each.amount if result.status == "done" else min(result.delivered, each.amount)
    status = "done" if delivered >= max(1, owed(deal, each)) and each.party == deal.foreigner else result.status
    blame = result.blame if status != "done" and each.status == "due" else "nobody"
    ended = each.but(status=status, delivered=delivered, has_tossed=result.has_tossed, blame=blame)
    deal = _with(deal, index, ended.but(reason=result.reason))
    if status == "done":
        return deal
    if deal.foreigner not in (None, each.party):
        rest = [_dropped(other) if other.party == each.party else other for other in deal.obligations]
        cut_short = deal.but(obligations=rest)
        if any(other.is_open and owed(cut_short, other) for other in deal.deliveries(deal.foreigner)):
            return cut_short  # or taking all but one item would be a way out of paying
    return call_off(deal, f"{each.party} did not {each.task.describe()}. {result.reason}".strip())


def _dropped(each: Obligation) -> Obligation:
    is_unbegun = each.status == "waiting" and each.job is None and each.purpose != "refund"
    return each.but(status="dropped") if is_unbegun else each


def _wind_up(deal: Deal) -> Deal:
    """What a foreigner has paid for nothing goes back to it."""
    deal = deal.but(obligations=list(map(_dropped, deal.obligations)))
    if not deal.foreigner or any(each.is_open or each.purpose == "refund" for each in deal.obligations):
        return deal
    bot = deal.other(deal.foreigner)
    # After an outage or a lost toss, the bot may be without goods that nobody saw arrive.
    if any(each.delivered or each.has_tossed for each in deal.deliveries(bot)) or not deal.deliveries(bot):
        return deal
    paid = [(item, o.delivered) for o in deal.deliveries(deal.foreigner) for item in o.task.delivers]
    return deal.but(obligations=[*deal.obligations, *(hand_over(bot, "refund", *each) for each in paid if each[1])])


def _is_due(deal: Deal, each: Obligation) -> bool:
    partner, action = deal.other(each.party), each.task
    at_work = {other.party for other in deal.obligations if other.status == "due"} - {deal.foreigner}
    if each.party in at_work or not deal.has_begun:
        return False
    if each.purpose == "refund" or deal.halted:
        return each.purpose == "refund"
    if each.purpose == "make":
        return True
    making = {other.party for other in deal.obligations if other.purpose == "make" and other.is_open}
    awaited = [other for other in deal.deliveries(partner) if other.is_open]
    if deal.terms.first == partner and awaited:
        return False
    if each.is_cession and not deal.terms.first:  # it cannot fail for want of goods, so it comes last
        return all(other.is_cession for other in awaited)
    if deal.terms.first or action.meets:  # nobody parts with anything until both sides have their goods
        return not making and partner not in at_work and not _is_catching(deal, each.party)
    awaits_materials = any(other.task.delivers.keys() & action.needs.keys() for other in awaited)
    return each.party not in making and not awaits_materials and not _is_catching(deal, each.party)


def _is_catching(deal: Deal, party: str) -> bool:
    return any(each.status == "due" and each.task.meets for each in deal.deliveries(deal.other(party)))


def _seconds(deal: Deal, each: Obligation) -> float:
    """A foreigner cannot make a bot fail by naming a time that is too short."""
    usual, agreed = each.task.seconds_allowed, deal.terms.seconds
    if agreed is None or each.purpose != "deliver":
        return usual
    return max(usual, agreed) if deal.foreigner not in (None, each.party) else agreed


def _with(deal: Deal, index: int, each: Obligation) -> Deal:
    return deal.but(obligations=[*deal.obligations[:index], each, *deal.obligations[index + 1 :]])
