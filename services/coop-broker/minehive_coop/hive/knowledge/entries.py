"""From what bots see to the pool's entries, and from entries back to what a plan is made from."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from minehive_game.smelting import COOK_SECONDS
from minehive_planner.way import TABLE
from minehive_proto.agents.messages import Observation
from minehive_proto.basics import Position
from minehive_proto.hive.observations import Kind
from minehive_proto.world.measures import HERD_RADIUS
from minehive_proto.world.surroundings import Bench, Chest, Danger, Deposit, Furnace, Herd, Merchant, Surroundings

GROUND_SQUARE = 32
# Of each kind and name, a plan is told of this many, or of this many for each bot.
LEAST_TOLD = 64
TOLD_PER_BOT = 4


@dataclass(frozen=True)
class PoolEntry:
    kind: Kind
    name: str
    position: Position
    seen_by: str
    details: dict[str, Any] = field(default_factory=dict)


def cell_of(position: Position) -> Position:
    return Position(x=math.floor(position.x), y=math.floor(position.y), z=math.floor(position.z))


def across(a: Position, b: Position) -> float:
    return math.hypot(a.x - b.x, a.z - b.z)


def ground_at(bot: str, position: Position, sought: Iterable[str]) -> PoolEntry:
    """That a bot has looked around here. A survey only notes the blocks that it is asked for."""
    x, z = ((value // GROUND_SQUARE + 0.5) * GROUND_SQUARE for value in (position.x, position.z))
    return PoolEntry("ground", "surveyed", Position(x=x, y=0, z=z), bot, {"sought": sorted(sought)})


def entries_of(bot: str, view: Observation, blocks: list[str]) -> Iterator[PoolEntry]:
    yield PoolEntry("inventory", bot, cell_of(view.position), bot, {"items": view.inventory, "wear": view.wear})
    if blocks:
        yield ground_at(bot, view.position, blocks)
    for deposit in view.deposits:
        details = deposit.model_dump(include={"count", "cover", "corner"})
        details |= deposit.model_dump(include={"ripens_in", "roots", "dive_seconds"}, exclude_defaults=True)
        yield PoolEntry("resource", deposit.block, deposit.position, bot, details)
    for region in view.regions:
        # A square is one row, whatever its height or biome turns out to be.
        place, details = (
            Position(x=region.position.x, y=0, z=region.position.z),
            region.model_dump(exclude={"position"}),
        )
        yield PoolEntry("region", "charted", place, bot, details | {"height": region.position.y})
    yield from (PoolEntry("station", TABLE, table, bot) for table in view.tables)
    yield from (PoolEntry("station", furnace.block, furnace.position, bot) for furnace in view.furnaces)
    yield from (PoolEntry("station", bench.block, bench.position, bot) for bench in view.benches)
    for chest in view.chests:
        yield PoolEntry(
            "chest", "chest", chest.position, bot, chest.model_dump(include={"other_half"}, exclude_none=True)
        )
    for herd in view.herds:
        details = herd.model_dump(include={"count", "is_kept"}, exclude_defaults=True)
        yield PoolEntry("animal", herd.animal, herd.position, bot, details)
    for each in view.merchants:
        yield PoolEntry("villager", each.uuid, each.position, bot, each.model_dump(exclude={"uuid", "position"}))
    yield from (PoolEntry("danger", danger.what, danger.position, bot) for danger in view.dangers)


def distinct(entries: Iterable[PoolEntry]) -> list[PoolEntry]:
    """Of the entries that tell of one thing, the first."""
    kept: dict[tuple[Kind, str, Position], PoolEntry] = {}
    herds: list[PoolEntry] = []
    villagers: dict[str, PoolEntry] = {}
    for entry in entries:
        if entry.kind == "villager":  # bots of another runtime have not seen its offers
            if not villagers.setdefault(entry.name, entry).details["offers"] and entry.details["offers"]:
                villagers[entry.name] = entry
        elif entry.kind != "animal":
            corner = entry.details.get("corner")
            kept.setdefault((entry.kind, entry.name, Position(**corner) if corner else entry.position), entry)
        elif not any(_is_same_herd(entry, herd) for herd in herds):
            herds.append(entry)
    return [*kept.values(), *herds, *villagers.values()]


def _is_same_herd(a: PoolEntry, b: PoolEntry) -> bool:
    radius = HERD_RADIUS if a.seen_by != b.seen_by else 0
    is_alike = (a.name, a.details.get("is_kept")) == (b.name, b.details.get("is_kept"))
    return is_alike and a.position.distance_to(b.position) <= radius


def nearest(entries: Iterable[PoolEntry], places: Sequence[Position]) -> list[PoolEntry]:
    most = max(LEAST_TOLD, TOLD_PER_BOT * len(places))
    told = Counter[tuple[Kind, str]]()
    kept = []
    for entry in sorted(entries, key=lambda entry: min(map(entry.position.distance_to, places))):
        told[entry.kind, entry.name] += 1
        # Of many chests, the one that a goal may use can be the furthest.
        if entry.kind in ("chest", "contents") or told[entry.kind, entry.name] <= most:
            kept.append(entry)
    return kept


def surroundings_of(entries: Sequence[PoolEntry], *, has_rock: bool) -> Surroundings:
    def of(kind: Kind) -> list[PoolEntry]:
        return [entry for entry in entries if entry.kind == kind]

    inside = {entry.position: entry.details for entry in of("contents")}
    return Surroundings(
        deposits=[Deposit(block=e.name, position=e.position, **e.details) for e in of("resource")],
        tables=[e.position for e in of("station") if e.name == TABLE],
        furnaces=[
            Furnace(block=e.name, position=e.position, **inside.get(e.position, {}))
            for e in of("station")
            if e.name in COOK_SECONDS
        ],
        benches=[
            Bench(block=e.name, position=e.position) for e in of("station") if e.name not in (TABLE, *COOK_SECONDS)
        ],
        chests=[
            Chest(position=e.position, contents=inside.get(e.position, {}).get("items"), **e.details)
            for e in of("chest")
        ],
        herds=[Herd(animal=e.name, position=e.position, **e.details) for e in of("animal")],
        merchants=[Merchant(uuid=e.name, position=e.position, **e.details) for e in of("villager")],
        dangers=[Danger(what=e.name, position=e.position) for e in of("danger")],
        has_rock=has_rock,
    )
