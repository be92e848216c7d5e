"""Which events to print: by type, by who took part, and since when."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from fnmatch import fnmatchcase
from typing import Any, get_args

from minehive._errors import BadInput
from minehive_proto.events import EventType
from minehive_proto.spelling import quoted, suggestion

TYPES: tuple[str, ...] = get_args(EventType)
FAMILIES = tuple(dict.fromkeys(kind.partition(".")[0] for kind in TYPES))
_PARTS_PLAYED = (
    *("agent", "agents", "player", "caller", "sender", "target", "doer", "beneficiary", "by"),
    *("holder", "subject", "observer"),
)
_UNITS = {"s": "seconds", "m": "minutes", "h": "hours", "d": "days"}


@dataclass(frozen=True)
class EventFilter:
    types: Collection[str] = ()
    names: Collection[str] = ()
    """In lower case."""
    since: datetime | None = None

    def passes(self, kind: str, at: datetime, data: Mapping[str, Any]) -> bool:
        if (self.types and kind not in self.types) or (self.since and at < self.since):
            return False
        return not self.names or any(name in self.names for part in _PARTS_PLAYED for name in _names(data.get(part)))


def _names(value: object) -> list[str]:
    if isinstance(value, list):
        return [name for each in value for name in _names(each)]
    value = value.get("name") if isinstance(value, dict) else value
    return [value.lower()] if isinstance(value, str) else []


def types_named(patterns: Sequence[str]) -> set[str]:
    """`goal` and `goal.*` both stand for all that begin with `goal.`."""
    types: set[str] = set()
    for pattern in patterns:
        lowered = pattern.lower()[:100]
        if not (found := [kind for kind in TYPES if fnmatchcase(kind, lowered) or kind.startswith(f"{lowered}.")]):
            hint = suggestion(lowered, (*TYPES, *FAMILIES))
            raise BadInput(
                f"No event has the type {quoted(pattern[:40])}.{hint} The families are {', '.join(FAMILIES)}."
            )
        types.update(found)
    return types


def moment(text: str, now: datetime) -> datetime:
    """An age, a time of day in the last 24 hours, or an ISO date. Without a zone it is local time."""
    text = text.strip()
    try:
        if age := re.fullmatch(r"([0-9]{1,5}(?:\.[0-9]+)?) ?([smhd])", text.lower()):
            return now - timedelta(**{_UNITS[age[2]]: float(age[1])})
        if clock := re.fullmatch("([0-9]{1,2})(:.*)", text):
            day: date = now.astimezone().date()
            today = datetime.combine(day, time.fromisoformat(clock[1].zfill(2) + clock[2])).astimezone()
            return today if today <= now else today - timedelta(days=1)
        return datetime.fromisoformat(text.upper()).astimezone()
    except (ValueError, OverflowError, OSError):
        raise BadInput(
            f"--since {text[:40]!r} is not a time. Write an age (90s, 10m, 2h, 3d), 14:30 or 2026-01-31T14:30."
        ) from None
