"""Whether a call may start now."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Self

from minehive_brain.models.spending.backoff import Pause, held_back
from minehive_brain.settings import Settings
from minehive_proto.basics import new_id
from minehive_proto.faults import Fault

# Guests together get at most one part in this many of each budget and of the rate limit.
GUEST_PARTS = 5
GUEST_IS_DONE = "I have talked with you all I may today. Commands such as !stats still work."
GUESTS_ARE_DONE = "I have talked with guests all I may for now. Commands such as !stats still work."


@dataclass(frozen=True)
class Reservation:
    """A call that wants to start, with the most that it is expected to cost."""

    model: str
    endpoint: str
    dollars: Decimal | None
    unpriced_tokens: int
    self_hosted: bool
    queue: str | None = None
    agent: str | None = None
    goal: str | None = None
    guest: str | None = None
    cooldown: float = 0
    id: str = field(default_factory=new_id)


@dataclass(frozen=True)
class Tally:
    calls: int = 0
    dollars: Decimal = Decimal(0)
    unpriced_tokens: int = 0

    def __add__(self, other: Self) -> "Tally":
        return Tally(
            self.calls + other.calls, self.dollars + other.dollars, self.unpriced_tokens + other.unpriced_tokens
        )


@dataclass(frozen=True)
class Spending:
    today: Tally
    ever: Tally
    reserved: Tally

    def plus(self, today: Tally, ever: Tally) -> "Spending":
        return Spending(self.today + today, self.ever + ever, self.reserved)


@dataclass(frozen=True)
class SpendingSoFar:
    swarm: Spending
    guests: Spending
    guest: Spending
    ages: Sequence[float]
    """Seconds since each call of the last minute, youngest first."""
    guest_ages: Sequence[float]
    cooldown_seconds: float
    pause: Pause | None


class ShortWait(Fault):
    """A wait so short that the brain sits it out."""


def is_rate_limited(claim: Reservation, settings: Settings) -> bool:
    """The default is there to protect an account, so it spares a server of one's own."""
    return not claim.self_hosted or "calls_per_minute" in settings.model_fields_set


def objection(claim: Reservation, standing: SpendingSoFar, settings: Settings) -> Fault | None:
    if spent := _exhausted(claim, standing, settings, reserved=False):
        return Fault("over_budget", spent)
    if standing.pause and (fault := held_back(standing.pause)):
        return fault
    if (most := settings.calls_per_minute) and is_rate_limited(claim, settings):
        seconds = _until_room(standing.ages, most)
        if claim.guest:
            seconds = max(seconds, _until_room(standing.guest_ages, max(1, most // GUEST_PARTS)))
        if seconds > 0:
            detail = f"The swarm is rate limited to {most} model calls a minute (MINEHIVE_CALLS_PER_MINUTE)."
            return Fault("wait", detail, seconds)
    if claim.cooldown and standing.cooldown_seconds > 0:
        return ShortWait("wait", "The profile's cooldown between model calls is running.", standing.cooldown_seconds)
    if _exhausted(claim, standing, settings, reserved=True):
        return ShortWait("wait", "The calls under way may use up the budget, so this one waits for them.", 0.25)
    return None


def _until_room(ages: Sequence[float], most: int) -> float:
    return 60 - ages[most - 1] if len(ages) >= most else 0


def _exhausted(claim: Reservation, standing: SpendingSoFar, settings: Settings, *, reserved: bool) -> str | None:
    def used(account: Spending) -> tuple[Tally, Tally]:
        extra = account.reserved if reserved else Tally()
        return account.today + extra, account.ever + extra

    spent = _spent_budget(claim, *used(standing.swarm), settings, 1)
    if not claim.guest:
        return spent
    if _reached(used(standing.guest)[0].calls, settings.daily_calls_per_guest):
        return GUEST_IS_DONE
    today, ever = used(standing.guests)
    share_spent = _spent_budget(claim, today, ever, settings, GUEST_PARTS)
    return GUESTS_ARE_DONE if spent or share_spent or _reached(today.calls, settings.daily_guest_calls) else None


def _spent_budget(claim: Reservation, today: Tally, ever: Tally, settings: Settings, parts: int) -> str | None:
    paid = claim.dollars or claim.unpriced_tokens
    guess = (
        f" {claim.model} counts as a very dear model until you give its price in MINEHIVE_MODEL_PRICES."
        if claim.unpriced_tokens
        else ""
    )
    if paid and _reached(ever.dollars * parts, settings.total_budget):
        return f"The total budget of ${settings.total_budget} for models is spent. Raise MINEHIVE_TOTAL_BUDGET.{guess}"
    if paid and _reached(today.dollars * parts, settings.daily_budget):
        return (
            f"Today's budget of ${settings.daily_budget} for models is spent. It renews at 00:00 UTC, "
            f"or raise MINEHIVE_DAILY_BUDGET.{guess}"
        )
    if claim.unpriced_tokens and _reached(today.unpriced_tokens * parts, settings.daily_unpriced_tokens):
        return (
            f"Today's budget of {settings.daily_unpriced_tokens} tokens for models of unknown price is spent. Give "
            f"the price of {claim.model} in MINEHIVE_MODEL_PRICES, or raise MINEHIVE_DAILY_UNPRICED_TOKENS."
        )
    return None


def _reached(used: Decimal | int, limit: Decimal | int | None) -> bool:
    return limit is not None and used >= limit
