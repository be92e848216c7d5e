"""The append-only ledger in Postgres, and the part of it that a score is made of."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from sqlalchemy import ColumnElement, Row, Select, bindparam, case, desc, func, select, tuple_, union_all
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from minehive_proto.cooperation.trust import Conduct
from minehive_proto.events import Event
from minehive_proto.policies import Deed, Record
from minehive_reputation.beta import COSTS
from minehive_reputation.tables import ledger, subjects

WINDOW = 100
PER_PARTNER = 50
REACH = 1000


@dataclass(frozen=True)
class TrustRecord:
    name: str
    events: int
    record: Record
    rows: list[Row[Any]]
    """One for each of the record's deeds."""


def key_of(name: str) -> str:
    return name.strip().lower()[:64]


async def append(connection: AsyncConnection, event: Event) -> None:
    conduct = Conduct.model_validate(event.data)
    key = key_of(conduct.subject)
    entry = insert(ledger).values(
        id=event.id,
        at=event.at,
        subject=key,
        observer=key_of(conduct.observer),
        good=conduct.kind not in COSTS,
        outsider=conduct.outsider,
        conduct=conduct.model_dump(),
    )
    if not await connection.scalar(entry.on_conflict_do_nothing().returning(ledger.c.id)):
        return
    first = insert(subjects).values(key=key, name=conduct.subject.strip(), events=1, last_at=event.at)
    old, new = subjects.c, first.excluded
    is_later = tuple_(new.last_at, new.name) > tuple_(old.last_at, old.name)
    change = {
        "events": old.events + 1,
        "name": case((is_later, new.name), else_=old.name),
        "last_at": func.greatest(old.last_at, new.last_at),
    }
    await connection.execute(first.on_conflict_do_update(index_elements=[old.key], set_=change))


async def latest_names(connection: AsyncConnection, count: int) -> list[str]:
    return list(await connection.scalars(select(subjects.c.name).order_by(subjects.c.last_at.desc()).limit(count)))


def _latest(party: ColumnElement[str], *which: ColumnElement[bool], count: int = WINDOW) -> Select[Any]:
    columns = select(ledger, (func.now() - ledger.c.at).label("age"))
    newest_first = (ledger.c.at.desc(), ledger.c.id.desc())
    return columns.where(party == bindparam("key"), *which).order_by(*newest_first).limit(count)


def _latest_by_partner(party: ColumnElement[str], *which: ColumnElement[bool]) -> Select[Any]:
    found = _latest(party, *which, count=REACH).subquery()
    place = func.row_number().over(
        partition_by=(found.c.subject, found.c.observer), order_by=(found.c.at.desc(), found.c.id.desc())
    )
    ranked = select(found, place.label("place")).subquery()
    chosen = select(*(ranked.c[column.name] for column in found.c)).where(ranked.c.place <= PER_PARTNER)
    return chosen.order_by(ranked.c.at.desc(), ranked.c.id.desc())


_is_betrayal = ~ledger.c.good & (ledger.c.conduct["kind"].as_string() == "betrayed")
# Betrayals have a window of their own, so that nothing else pushes one out. A partner's good deeds and failures share
# one, so that a long record keeps its proportions.
_DEEDS = union_all(
    _latest(ledger.c.subject, ~ledger.c.outsider, _is_betrayal),
    _latest_by_partner(ledger.c.subject, ~ledger.c.outsider, ~_is_betrayal),
    _latest(ledger.c.subject, ledger.c.outsider, ledger.c.good),
    _latest(ledger.c.subject, ledger.c.outsider, ~ledger.c.good),
).order_by(desc("at"), desc("id"))
_RECEIVED = _latest_by_partner(ledger.c.observer, ledger.c.good)


async def account_of(connection: AsyncConnection, name: str) -> TrustRecord:
    key = key_of(name)
    known = (await connection.execute(select(subjects).where(subjects.c.key == key))).first()
    if known is None:
        return TrustRecord(name.strip(), 0, Record(key), [])
    rows = list(await connection.execute(_DEEDS, {"key": key}))
    received = tuple(_deed(row, row.subject) for row in await connection.execute(_RECEIVED, {"key": key}))
    return TrustRecord(known.name, known.events, Record(key, tuple(_deed(r, r.observer) for r in rows), received), rows)


def _deed(row: Row[Any], partner: str) -> Deed:
    items = {item: count for item, count in row.conduct["items"].items() if count > 0}
    return Deed(partner, row.conduct["kind"], items, max(0, row.age // timedelta(hours=1)), row.outsider)
