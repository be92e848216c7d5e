"""How a bot bargains by itself, and the limits that neither its model nor a policy can lift."""

import math
from collections.abc import Callable
from dataclasses import replace

from minehive_coop.social.deals.deal import Round
from minehive_proto.basics import Items
from minehive_proto.cooperation.trust import TrustScore
from minehive_proto.policies import Answer, Offer, Terms

MARGIN = 1.05
HAGGLE = 1.25
# Beyond this factor a bot offers less of its own rather than asking for more.
MOST_RAISE = 4
# The least that a guest must give, as a share of what it gets.
GUEST_FLOOR = 0.5
CREDIT_SECONDS = 120
EARNED_CREDIT_SECONDS = 1200
# Names are free. While this many owe the swarm something, no outsider gets more than it has given.
DEBTORS = 5


def default_answer(offer: Offer, hindrance: str | None, spare: Items) -> Answer:
    """Whoever opened the deal keeps getting what it asked for, if a price can be found for that."""
    if hindrance:
        share = min((spare.get(item, 0) / count for item, count in offer.give.items.items()), default=0)
        if not 0 < share < 1 or offer.give.work or offer.want.work or _fair_raise(offer) > MOST_RAISE:
            return Answer("reject", reason=hindrance)
        price = share * max(1, _fair_raise(offer))
        return _counter(_scaled(offer.give, share, math.floor), _scaled(offer.want, price, math.ceil), hindrance)
    if offer.worth >= offer.cost:
        return Answer("accept")
    reason, factor = f"That is not worth it to {offer.bot}.", _fair_raise(offer)
    may_raise = offer.want.items and factor <= MOST_RAISE
    if may_raise and (offer.round % 2 or not offer.give.items):
        return Answer("counter", want=_scaled(offer.want, factor, math.ceil))
    if offer.give.items and not offer.give.work:
        less = _counter(_scaled(offer.give, offer.worth / offer.cost, math.floor), offer.want, reason)
        if less.verdict == "counter" or not may_raise:
            return less
    return (
        Answer("counter", want=_scaled(offer.want, factor, math.ceil)) if may_raise else Answer("reject", reason=reason)
    )


def haggle(offer: Offer) -> Answer | None:
    """For a model that wants more of an offer that is fair already."""
    return Answer("counter", want=_scaled(offer.want, HAGGLE, math.ceil)) if offer.want.items else None


def is_no_worse(terms: Round, than: Round) -> bool:
    """For their author, who has offered `than` already."""
    return (
        (terms.give.task, terms.want.task) == (than.give.task, than.want.task)
        and all(count <= than.give.items.get(item, 0) for item, count in terms.give.items.items())
        and all(count <= terms.want.items.get(item, 0) for item, count in than.want.items.items())
    )


def credit(partner: TrustScore, own: TrustScore | None) -> float:
    """The most, in seconds, that a bot delivers before it is paid. `own` is given if the partner is a bot of ours.

    Of two bots only the less trusted one is made to go first, or neither would ever deliver."""
    stranger = TrustScore()
    if own and partner.score >= min(stranger.score, own.score):
        return math.inf
    return CREDIT_SECONDS * partner.score + EARNED_CREDIT_SECONDS * max(0, partner.weight - stranger.weight)


def outsiders_credit(partner: TrustScore, balance: float, debtors: int) -> float:
    """Trust is cheap to earn, so it never gives more than a stranger gets plus what the partner has really given."""
    advance = credit(TrustScore(), None) if debtors < DEBTORS else 0
    return min(credit(partner, None), advance + max(balance, 0))


def shortchanges(cost: float, worth: float) -> bool:
    return worth < GUEST_FLOOR * cost


def _fair_raise(offer: Offer) -> float:
    return MARGIN * offer.cost / offer.worth if offer.worth else math.inf


def _counter(give: Terms, want: Terms, reason: str) -> Answer:
    if not all(give.items.values()) or not (want.items or want.work):
        return Answer("reject", reason=reason)
    return Answer("counter", give, want)


def _scaled(terms: Terms, factor: float, rounded: Callable[[float], int]) -> Terms:
    return replace(terms, items={item: rounded(round(count * factor, 6)) for item, count in terms.items.items()})
