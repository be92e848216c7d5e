"""The pool in Postgres. Writers take `lock_pool` first."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Double, Row, Text, and_, cast, delete, exists, func, or_, select, tuple_
from sqlalchemy.dialects.postgresql import ARRAY, JSONB, insert
from sqlalchemy.ext.asyncio import AsyncConnection

from minehive_coop.hive.knowledge.entries import PoolEntry
from minehive_coop.tables import sightings
from minehive_proto.basics import Place, Position
from minehive_proto.world.surroundings import Region
from minehive_store.database import from_now, lock

MAX_ROWS = 20_000
MONSTER_SECONDS = 60
# A block of height takes as long as so many across.
STEEPNESS = 4
RICH_BLOCKS = 6
LIFE_SECONDS = {"animal": 600, "villager": 600, "contents": 1800, "ground": 1800}

column = sightings.c
Condition = ColumnElement[bool]


@dataclass(frozen=True)
class WorldTime:
    """A world at one of its ticks."""

    world: str
    dimension: str
    tick: int | None


async def lock_pool(connection: AsyncConnection) -> None:
    await lock(connection, "sightings")


def within(place: Position, radius: float) -> Condition:
    """Across, at any height."""
    dx, dz = cast(column.x, Double) - place.x, cast(column.z, Double) - place.z
    return dx * dx + dz * dz <= radius**2


def among_nearest(world: str, blocks: Sequence[str], place: Position, most: int) -> Condition:
    """The deposits of each block that are quickest to get to, and as many of those that are large and dry."""
    other = sightings.alias().c
    dx, dy, dz = (cast(other[axis], Double) - getattr(place, axis) for axis in "xyz")
    is_rich = and_(
        other.details["count"].as_integer() >= RICH_BLOCKS, other.details["dive_seconds"].as_float().is_(None)
    )
    way = dx * dx + dz * dz + STEEPNESS**2 * dy * dy
    rank = func.row_number().over(partition_by=(other.name, is_rich), order_by=way)
    deposits = select(other.name, other.x, other.y, other.z, rank.label("rank"))
    ranked = deposits.where(other.world == world, other.kind == "resource", other.name.in_(blocks)).subquery().c
    nearest = select(ranked.name, ranked.x, ranked.y, ranked.z).where(ranked.rank <= most)
    return tuple_(column.name, column.x, column.y, column.z).in_(nearest)


def is_current() -> Condition:
    aged = (and_(column.kind == kind, column.seen_at < from_now(-life)) for kind, life in LIFE_SECONDS.items())
    moved_on = and_(column.kind == "danger", column.name != "lava", column.seen_at < from_now(-MONSTER_SECONDS))
    return ~or_(moved_on, *aged)


def place_of(row: Row[Any]) -> Place:
    return Place(x=row.x, y=row.y, z=row.z, dimension=row.dimension)


async def read(connection: AsyncConnection, world: str, *conditions: Condition) -> list[PoolEntry]:
    """Newest first."""
    query = select(sightings).where(column.world == world, is_current(), *conditions).order_by(column.seen_at.desc())
    return [PoolEntry(r.kind, r.name, place_of(r).bare, r.seen_by, r.details) for r in await connection.execute(query)]


async def regions(connection: AsyncConnection, world: str, near: Condition, blocks: Sequence[str]) -> list[Region]:
    """One that holds any of the blocks names only the first, which spares the broker reading all that it holds."""
    details = cast(column.details, JSONB)
    holds = details["blocks"].has_any(cast(list(blocks), ARRAY(Text))).label("holds")
    query = select(column.x, column.z, details.op("-", return_type=JSONB)(cast("blocks", Text)).label("rest"), holds)
    return [
        Region(
            position=Position(x=row.x, y=row.rest["height"], z=row.z),
            biome=row.rest["biome"],
            caves=row.rest["caves"],
            blocks=list(blocks[:1]) * row.holds,
        )
        for row in await connection.execute(query.where(column.world == world, column.kind == "region", near))
    ]


async def last_moment(connection: AsyncConnection, bots: Sequence[str]) -> WorldTime | None:
    """Where and when one of the bots last looked around."""
    query = select(sightings).where(column.kind == "inventory", column.name.in_(bots))
    row = (await connection.execute(query.order_by(column.seen_at.desc()))).first()
    return WorldTime(row.world, row.dimension, row.tick) if row else None


async def write(connection: AsyncConnection, moment: WorldTime, entries: Iterable[PoolEntry]) -> None:
    rows = [
        vars(moment)
        | {"kind": entry.kind, "name": entry.name, "details": entry.details, "seen_by": entry.seen_by}
        | {axis: int(value) for axis, value in entry.position}
        for entry in entries
    ]
    if rows:
        change = insert(sightings).values(seen_at=func.clock_timestamp())
        news = {name: change.excluded[name] for name in ("details", "seen_by", "seen_at", "tick")}
        await connection.execute(change.on_conflict_do_update(constraint=sightings.primary_key, set_=news), rows)


async def forget(connection: AsyncConnection, *conditions: Condition) -> None:
    await connection.execute(delete(sightings).where(*conditions))


async def tidy(connection: AsyncConnection) -> None:
    """Drops what has aged, the contents of what no longer stands, and the oldest rows past the limit."""
    other = sightings.alias().c
    same_place = (other[name] == column[name] for name in ("world", "x", "y", "z"))
    stands = exists().where(other.kind.in_(["chest", "station"]), *same_place)
    await forget(connection, ~is_current())
    await forget(connection, column.kind == "contents", ~stands)
    for kinds in (column.kind == "region", column.kind != "region"):  # so that neither crowds the other out
        oldest = select(*sightings.primary_key).where(kinds).order_by(column.seen_at.desc()).offset(MAX_ROWS)
        await forget(connection, tuple_(*sightings.primary_key).in_(oldest.correlate(None)))
