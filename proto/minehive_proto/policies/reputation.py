"""What a `trust` policy is given, and what it answers."""

from dataclasses import dataclass
from typing import Literal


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
