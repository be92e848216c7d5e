"""The roster as a feed of changes, from which the other services keep their copies."""

from typing import Any

from sqlalchemy import ColumnElement, Row, bindparam, func, select, true
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from minehive_gateway.agents.profiles import Profiles
from minehive_gateway.tables import agents, changes, epochs, runtimes
from minehive_proto.agents.messages import Member, RosterChanges, RosterQuery, fitting
from minehive_store.database import Database

PAGE = 200
# Take it before changing a member. Revisions then commit in order, so that no reader skips one.
LOCK = "placement"

last_revision = select(func.coalesce(func.max(changes.c.revision), 0)).scalar_subquery()

_version = select(runtimes.c.version).where(runtimes.c.version.is_not(None)).order_by(runtimes.c.seen_at.desc())
_HEAD = select(last_revision, _version.limit(1).scalar_subquery())
_PAGE = (
    select(changes, *(column for column in agents.c if column.name not in ("key", "notes")))
    .outerjoin(agents, agents.c.key == changes.c.key)
    .where(changes.c.revision > bindparam("after"))
    .order_by(changes.c.revision)
    .limit(PAGE)
)


async def note_change(connection: AsyncConnection, which: ColumnElement[bool]) -> None:
    """For a removal, call this first."""
    upsert = insert(changes).from_select(["key", "revision"], select(agents.c.key, epochs.next_value()).where(which))
    await connection.execute(
        upsert.on_conflict_do_update(index_elements=["key"], set_={"revision": upsert.excluded.revision})
    )


def member_of(row: Row[Any], profiles: Profiles) -> Member:
    profile = profiles.profile(row)
    return Member(
        name=row.name, number=row.number, epoch=row.epoch, profile=profile, runtime=row.runtime, state=row.state
    )


class RosterFeed:
    def __init__(self, database: Database, profiles: Profiles) -> None:
        self._database = database
        self._profiles = profiles

    async def open(self) -> None:
        """This gateway's settings go into every profile, and may differ from the last one's."""
        async with self._database.transaction(locking=LOCK) as connection:
            await note_change(connection, true())

    async def page(self, query: RosterQuery) -> RosterChanges:
        async with self._database.transaction() as connection:
            last, version = (await connection.execute(_HEAD)).one()
            starts_over = query.after > last  # the database was restored from a backup
            after = 0 if starts_over else query.after
            rows = (await connection.execute(_PAGE, {"after": after})).all() if after < last else []
        members = fitting(member_of(row, self._profiles) for row in rows if row.name)
        if len(members) < sum(bool(row.name) for row in rows):
            rows = rows[: [row.name for row in rows].index(members[-1].name) + 1]
        revision = rows[-1].revision if rows else after
        return RosterChanges(
            members=members,
            removed=[row.key for row in rows if not row.name],
            revision=revision,
            has_more=bool(rows) and revision < last,
            starts_over=starts_over,
            version=version,
        )
