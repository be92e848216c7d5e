"""The types of users' policy files: docs/cooperation/policies.md. They are public.

`negotiate` gets an Offer and returns an Answer, and `trust` gets a Record and returns a Trust. `ballot` gets a Motion
and `tally` a Poll, and each returns one of the options. Returning None leaves the matter to the default.
"""

from dataclasses import dataclass, field
from typing import Literal

Topic = Literal["goal", "site", "hive"]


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


@dataclass(frozen=True)
class Deed:
    partner: str
    """In lower case, like every name in a record."""
    kind: Literal["fulfilled", "kept", "failed", "betrayed"]
    items: dict[str, int]
    """Those that were handed over, or owed."""
    hours_ago: int = 0
    outsider: bool = False
    """It was done to a player or a foreign bot, who can come back under any number of names."""


@dataclass(frozen=True)
class Record:
    name: str
    deeds: tuple[Deed, ...] = ()
    """What `name` did, newest first."""
    received: tuple[Deed, ...] = ()
    """What partners fulfilled and kept for `name`."""
    asker: str | None = None
    """The bot that wants to know; None for the swarm as a whole."""


@dataclass(frozen=True)
class Trust:
    score: float
    """From 0 to 1."""
    weight: float
    """Of its ballots, from 0 to 1."""
    shut_out: bool = False


@dataclass(frozen=True)
class Motion:
    """A vote as one bot sees it."""

    topic: Topic
    options: tuple[str, ...]
    bot: str
    position: tuple[float, float, float]
    inventory: dict[str, int]
    costs: dict[str, float]
    """Seconds to reach a goal alone, or blocks to a site; for the hive, 0 for what suits the bot and 1 for the other.
    A goal that the bot cannot reach, or holds already, is left out."""


@dataclass(frozen=True)
class Ballot:
    voter: str
    option: str
    weight: float


@dataclass(frozen=True)
class Poll:
    """A vote that has closed with a quorum."""

    topic: Topic
    options: tuple[str, ...]
    ballots: tuple[Ballot, ...]
    """Without abstentions."""
