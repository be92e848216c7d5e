"""What a user's `negotiate(offer)` gets, and what it returns. Returning None leaves the offer to the default."""

from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class Terms:
    """One side of a deal."""

    items: dict[str, int] = field(default_factory=dict)
    work: str = ""
    """In words, such as "build wall 5x3 cobblestone"."""


@dataclass(frozen=True)
class Offer:
    """As the bot that must answer sees it."""

    bot: str
    partner: str
    give: Terms
    want: Terms
    cost: float
    """Of `give`, in seconds of the bot's own work."""
    worth: float
    """Of `want`, in the seconds that it would take the bot alone."""
    trust: float
    """In the partner, from 0 to 1; 0.5 for a stranger."""
    round: int
    """1 for the opening offer."""


@dataclass(frozen=True)
class Answer:
    verdict: Literal["accept", "counter", "reject"]
    give: Terms | None = None
    """For a counter. A side that is left out stays as it was offered."""
    want: Terms | None = None
    reason: str = ""
    """For a rejection. The partner is told."""
