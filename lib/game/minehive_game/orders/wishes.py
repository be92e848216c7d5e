"""What a line of chat asks for."""

from dataclasses import dataclass
from typing import Literal, get_args

from minehive_game.words.goals import Entry
from minehive_proto.basics import Position

Question = Literal["where", "doing", "inventory", "health", "time", "help"]
Deed = Literal[
    "stop", "come", "follow", "stay", "guard", "sleep", "go", "away", "surface", "give", "get", "store", "take",
    "view", "discard", "eat", "equip", "attack", "tidy", "mark", "goal",
]  # fmt: skip
Kind = Question | Deed
QUESTIONS = get_args(Question)


@dataclass(frozen=True)
class Wanted:
    entry: Entry
    is_all: bool = False
    """As in "your wood": whatever the bot has of it."""
    is_more: bool = False


@dataclass(frozen=True)
class Wish:
    kind: Kind
    who: str | None = None
    """A player or a bot, or ME for the speaker."""
    items: tuple[Wanted, ...] = ()
    """None at all stands for everything."""
    words: str = ""
    """A goal for the goal reader, a saved place, a kind of mob, or which chest."""
    place: Position | None = None
    number: int | None = None
    is_sure: bool = True


@dataclass(frozen=True)
class Reading:
    wishes: tuple[Wish, ...] = ()
    is_sure: bool = True
    """If not, some words were passed over, and a model would do better."""
    question: str = ""
    """What to ask back about a line that begins like an order, and cannot be read."""


@dataclass(frozen=True)
class Company:
    """Who is there. All names are in lower case."""

    bots: frozenset[str]
    people: frozenset[str] = frozenset()
    """The other players, besides the speaker."""
    speaker: str = ""
    is_direct: bool = False
    """The line was whispered or sent to one bot, and so can be meant for nobody else."""
