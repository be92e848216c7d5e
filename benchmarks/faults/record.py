"""What a fault run has seen. The invariants are judged from this alone. Times are the system clock's."""

from dataclasses import dataclass, field
from typing import Any

Row = dict[str, Any]


@dataclass
class Login:
    """One connection, as seen in front of the game server."""

    bot: str
    runtime: str
    opened: float
    closed: float = float("inf")


@dataclass
class Strike:
    """One fault."""

    name: str
    began: float
    healed: float = float("inf")
    settled: float = float("inf")
    """By then every bot was back, and the runtimes had shared them."""
    runtime: str | None = None
    """The one that it hit."""
    died: float | None = None
    """From when that runtime's bots were due elsewhere."""
    displaced: list[str] = field(default_factory=list)
    reflex_worked: bool | None = None
    aftermath: list[str] = field(default_factory=list)
    """What else broke, or stayed broken."""


@dataclass
class Transfer:
    """What the server's inventories show of one item, over a round of work."""

    item: str
    agreed: int
    left_giver: int
    reached_receiver: int
    counted: int | None = None
    """How many the goal says have arrived, if it was for a player or a chest."""
    unknown: int = 0
    """Of how many it says that it cannot tell."""


@dataclass
class Round:
    lane: str
    began: float
    ended: float
    endings: dict[str, str]
    """The first ending that the API showed, by id."""
    transfers: list[Transfer]
    is_met: bool
    """Whether the server shows what was asked for."""


@dataclass
class Record:
    strikes: list[Strike] = field(default_factory=list)
    logins: list[Login] = field(default_factory=list)
    rounds: list[Round] = field(default_factory=list)
    runtimes: dict[str, str] = field(default_factory=dict)
    """The name of the process, by each id that it has had."""
    prompts: list[tuple[float, list[str]]] = field(default_factory=list)
    """For each turn of the bot with a goal of its own: what its prompt lacked."""
    rows: dict[str, list[Row]] = field(default_factory=dict)
    """Of each kind of thing that must end: id, status and reason."""
    outbox: list[Row] = field(default_factory=list)
    stream: list[Row] = field(default_factory=list)
    ledger: list[Row] = field(default_factory=list)
    tallies: dict[str, int] = field(default_factory=dict)
    """How many events the reputation service counts for each name."""
