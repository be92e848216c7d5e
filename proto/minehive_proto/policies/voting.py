"""What the `ballot` and `tally` policies are given. Each returns one of the options, or None for the default."""

from dataclasses import dataclass
from typing import Literal

Topic = Literal["goal", "site", "hive"]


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
