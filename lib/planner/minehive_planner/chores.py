"""The pieces of one bot's work, before they have an order."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from minehive_planner.scene import Cache
from minehive_planner.way import Way


@dataclass(frozen=True)
class Style:
    """The choices that the search makes for a bot. By default the bot judges for itself."""

    borrows: bool = False
    """It takes what others hold before it gathers anything."""
    frugal: bool = False
    """It makes nothing that it can do without, since there is too little."""
    makes_fast_tools: bool = True
    takes_shortcuts: bool = True
    """It works at benches that it could do without."""
    furnaces: int | None = None
    builds_furnaces: bool = False
    """Even if some stand nearby."""
    tables: int = 0
    """More or fewer spare ones than it would take along."""
    rounds: int = 1
    """Its work is done in so many parts, since the ingredients of all would not fit in its inventory."""


@dataclass(eq=False)
class OwnFurnace:
    """A furnace of any kind that one bot has to itself. With no `standing`, it is placed for its first load."""

    block: str
    standing: Cache | None
    last: "set[Chore]"
    """What its next load has to wait for."""
    fuel_for: int = 0


@dataclass(eq=False, kw_only=True)
class Chore:
    after: "set[Chore]" = field(default_factory=set)
    items: Counter[str] = field(default_factory=Counter)
    """Those that it uses up or moves."""
    feeds_furnace: int = 0
    """How many items the largest load has that waits for it."""


@dataclass(eq=False)
class Making(Chore):
    """With an `own_furnace` it only loads that, and an `Unloading` follows."""

    way: Way
    runs: int
    tool: str | None = None
    own_furnace: OwnFurnace | None = None
    fuel: Counter[str] = field(default_factory=Counter)


@dataclass(eq=False)
class Unloading(Chore):
    furnace: OwnFurnace | Cache


@dataclass(eq=False)
class Reaping(Chore):
    """Follows the `Making` of a way with `growth`, which only sows."""

    sowing: Making


@dataclass(eq=False)
class Taking(Chore):
    chest: Cache


class Delivering(Chore):
    """To the goal's chest or player."""


def upstream(chores: Iterable[Chore]) -> set[Chore]:
    found: set[Chore] = set()
    edge = set(chores)
    while edge := set().union(*(chore.after for chore in edge)) - found:
        found |= edge
    return found
