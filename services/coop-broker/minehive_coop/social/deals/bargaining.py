"""From an offer to a struck or an ended deal, as pure functions."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

from minehive_coop.social.actions.items import GiveAction
from minehive_coop.social.deals.deal import Deal, Obligation, Pledge, Round

MAX_ROUNDS = 6
ROUND_TIME = timedelta(seconds=60)
# For waiting its turn and for all of its jobs, each of which has a deadline of its own.
DEAL_TIME = timedelta(hours=2)


@dataclass(frozen=True)
class Move:
    by: str
    kind: Literal["accept", "counter", "reject"]
    answers: int | None = None
    """The number of the round, from 1. A player may leave it out."""
    terms: Round | None = None
    pledge: Pledge | None = None
    reason: str = ""


def objection(deal: Deal, move: Move, now: datetime) -> str | None:
    """Why the move changes nothing."""
    if move.by not in deal.parties:
        return f"{move.by} is no party to deal {deal.ref}."
    if deal.status != "negotiating" or now > deal.deadline:
        return f"Deal {deal.ref} is no longer being negotiated."
    if move.answers not in (None, len(deal.rounds)):
        return f"Deal {deal.ref} is in round {len(deal.rounds)}."
    if move.kind != "reject" and move.by != deal.turn:  # its author may withdraw an offer
        return f"Deal {deal.ref} waits for {deal.turn}'s answer."
    if move.answers is None and move.terms in deal.rounds:
        return f"Those terms have been answered in deal {deal.ref}."
    return None


def answer(deal: Deal, move: Move, now: datetime) -> Deal:
    if objection(deal, move, now):
        return deal
    pledge = {move.by: move.pledge} if move.pledge else {}
    if move.kind == "reject":
        return deal.but(status="refused", reason=f"{move.by} said no. {move.reason}".strip())
    if move.kind == "accept":
        struck = deal.but(status="struck", pledges=deal.pledges | pledge, deadline=now + DEAL_TIME)
        return struck.but(obligations=_obligations(struck))
    if len(deal.rounds) == MAX_ROUNDS:
        return deal.but(status="refused", reason=f"No agreement was reached in {MAX_ROUNDS} rounds.")
    return deal.but(rounds=[*deal.rounds, move.terms], pledges=pledge, deadline=now + ROUND_TIME)


def expire(deal: Deal, now: datetime) -> Deal:
    if deal.status == "negotiating" and now > deal.deadline:
        return deal.but(status="timed_out", reason=f"{deal.turn} did not answer within {ROUND_TIME.seconds} s.")
    return deal


def call_off(deal: Deal, reason: str) -> Deal:
    """A struck deal ends once its jobs have told how far they got."""
    if deal.status == "negotiating":
        return deal.but(status="interrupted", reason=reason)
    return deal.but(halted=reason) if deal.is_open and not deal.halted else deal


def hand_over(party: str, purpose: Literal["deliver", "refund"], item: str, count: int) -> Obligation:
    return Obligation(party=party, purpose=purpose, task=GiveAction(item=item, count=count))


def _obligations(deal: Deal) -> list[Obligation]:
    found = [Obligation(party=bot, purpose="make", task=t) for bot, each in deal.pledges.items() for t in each.makes]
    for party in deal.parties:
        side = deal.side_of(party)
        found += [hand_over(party, "deliver", item, count) for item, count in side.items.items()]
        found += [Obligation(party=party, purpose="deliver", task=side.task)] if side.task else []
    return found
