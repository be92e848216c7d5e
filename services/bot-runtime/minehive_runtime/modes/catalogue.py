"""A mode is declared once: its function gives its name, its description and its act."""

import inspect
import logging
from bisect import insort
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from minehive_proto.basics import Outcome
from minehive_proto.skills.fighting import Repel
from minehive_proto.spelling import quoted, suggestion
from minehive_runtime.body_link.arbiter import LimbClaim, Rank
from minehive_runtime.body_link.limbs import Limbs
from minehive_runtime.modes.view import View

log = logging.getLogger(__name__)

Act = Callable[[Limbs, View], Awaitable[Outcome]]

# What `interrupts` takes, beside the names of modes and of commands such as "!followPlayer".
ALL = "all"  # every job, and every mode later in the list
ACTIONS = "actions"  # every order and hive step
STEPS = "steps"
FOLLOW = "!followPlayer"
GUARDING = "!guard"  # between fights, it gives way to whatever following does


@dataclass(frozen=True)
class Mode:
    name: str
    description: str
    default: bool
    when: Callable[[View], object] = lambda _: False
    act: Act | None = None
    interrupts: frozenset[str] = frozenset()
    seconds: float = 0
    cooldown: float = 0
    max_backoff: float = 0
    priority: int = 0
    paused_by_stay: bool = False
    is_absorbing: bool = False

    @property
    def is_pastime(self) -> bool:
        """One that interrupts nothing gives way to everything."""
        return not self.interrupts

    def may_interrupt(self, claim: LimbClaim, modes: Sequence["Mode"]) -> bool:
        is_on_watch = claim.label == GUARDING and not isinstance(claim.skill, Repel)
        if claim.label in self.interrupts or (is_on_watch and FOLLOW in self.interrupts):
            return claim.label != self.name
        if claim.rank is not Rank.MODE:
            return bool(self.interrupts & ({ALL, ACTIONS, STEPS} if claim.rank is Rank.STEP else {ALL, ACTIONS}))
        other = next(mode for mode in modes if mode.name == claim.label)
        if other.is_pastime:
            return ALL in self.interrupts if other.is_absorbing else not self.is_pastime
        return ALL in self.interrupts and modes.index(self) < modes.index(other)


MODES: list[Mode] = []
"""In order of priority."""


def mode(
    *,
    when: Callable[[View], object],
    interrupts: str | Iterable[str] = FOLLOW,
    default: bool = True,
    priority: int = 0,
    before: str | None = None,
    paused_by_stay: bool = False,
    is_absorbing: bool = False,
    seconds: float = 30,
    cooldown: float = 1,
    max_backoff: float = 60,
) -> Callable[[Act], Act]:
    """Declare a mode. The higher its `priority`, the earlier it is in the list; `before` puts it right before another.

    `when` is asked up to every tick, so it must be quick and change nothing. The act has `seconds` to end. The mode
    then rests for `cooldown`, or after failures for a time that doubles up to `max_backoff`. A pastime that
    `is_absorbing` still gives way to every job, but only to those modes that interrupt all.
    """

    def declare(act: Act) -> Act:
        if not inspect.iscoroutinefunction(act):
            raise ValueError(f"The mode {act.__name__} must be declared with `async def`.")
        names = frozenset([interrupts] if isinstance(interrupts, str) else interrupts)
        description = " ".join((act.__doc__ or "").split())
        new = Mode(act.__name__.lower(), description, default, when, act, names, seconds, cooldown, max_backoff)
        _add(replace(new, priority=priority, paused_by_stay=paused_by_stay, is_absorbing=is_absorbing), before)
        return act

    return declare


def switch(name: str, description: str, *, default: bool, priority: int = 0) -> None:
    """Declare a mode that never acts by itself, but changes what commands do."""
    _add(Mode(name, description, default, priority=priority), None)


@lru_cache(1024)
def warn_if_unknown(name: str) -> None:
    """Once for each name in a profile. Only a runtime knows every mode, those of plugins included."""
    names = [mode.name for mode in MODES]
    if name not in names:
        log.warning("A profile switches %s, which is not a mode.%s", quoted(name), suggestion(name, names))


def _add(new: Mode, before: str | None) -> None:
    names = [mode.name for mode in MODES]
    if new.name in names:
        raise ValueError(f"There is already a mode called {new.name}. Give the function another name.")
    if before is None:
        insort(MODES, new, key=lambda mode: -mode.priority)
    elif before in names:
        place = names.index(before)
        MODES.insert(place, replace(new, priority=MODES[place].priority))
    else:
        raise ValueError(f"{new.name} cannot come before {before!r}: the modes are {', '.join(names)}.")
