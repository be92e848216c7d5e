"""Where a large order's scout goes: to what the chart shows, or else to where it will chart the most for its walk."""

from collections.abc import Collection, Sequence
from itertools import product

from minehive_coop.hive.knowledge import rows
from minehive_coop.hive.knowledge.entries import across, cell_of
from minehive_coop.hive.knowledge.exploring import COVERED_BLOCKS
from minehive_coop.hive.knowledge.inspecting import SECONDS_PER_BLOCK
from minehive_coop.hive.knowledge.pooling import LATELY_BLOCKS
from minehive_coop.hive.knowledge.prospects import Prospects
from minehive_coop.hive.knowledge.rows import STEEPNESS, column, within
from minehive_coop.hive.progress.plan_progress import StepRecord
from minehive_planner.problem import Lead, Worker
from minehive_proto.basics import Position
from minehive_proto.hive.steps import Step
from minehive_proto.skills.scouting import Explore
from minehive_proto.world.measures import REGION_BLOCKS
from minehive_proto.world.surroundings import Region
from minehive_store.database import Database

# A bot charts about so many squares each way.
CHARTED_SQUARES = 3
# What a stop costs, and what a block of the way from the chests does, beside a block of the walk.
STOP_BLOCKS = 60
HOMING = 0.5


async def trip(
    database: Database,
    scout: Worker,
    home: Position,
    leads: Sequence[Lead],
    past: Sequence[StepRecord],
    *,
    may_roam: bool,
) -> Step | None:
    """Unless it `may_roam`, it only goes where the chart shows one of the leads."""
    blocks, animals = ([lead.name for lead in leads if lead.is_animal == kind] for kind in (False, True))
    async with database.transaction() as connection:
        if not leads or not (moment := await rows.last_moment(connection, [scout.name])):
            return None
        ground = await rows.read(connection, moment.world, column.kind == "ground")
        regions = await rows.regions(connection, moment.world, within(home, LATELY_BLOCKS), blocks)
    visited = [entry.position for entry in ground if set(blocks).issubset(entry.details["sought"])]
    visited += [work.toward for record in past if isinstance(work := record.step.work, Explore)]
    prospects = Prospects(regions, blocks, animals)
    unvisited = [at for at in prospects.sightings() if all(across(at, each) > COVERED_BLOCKS for each in visited)]
    toward = min(unvisited, key=lambda at: _way(scout.position, at, home), default=None)
    if not toward and may_roam:
        toward = vantage(regions, prospects, visited, scout.position, home)
    if not toward:
        return None
    work = Explore(
        toward=toward, around=home, blocks=blocks, animals=animals, known=[], surveyed=cell_of(scout.position)
    )
    seconds = round(across(scout.position, toward) * SECONDS_PER_BLOCK, 1)
    return Step(number=1, bot=scout.name, work=work, after=[], estimate_seconds=seconds)


def vantage(
    regions: Sequence[Region], prospects: Prospects, visited: Collection[Position], start: Position, home: Position
) -> Position | None:
    """What was not charted from a place that has been visited lies beyond the world's border."""
    done = {_square(region.position) for region in regions}.union(*map(_charted_from, visited))

    def worth(place: Position) -> float:
        fresh = len(_charted_from(place) - done)
        return fresh and fresh * (1 + prospects.promise_at(place)) / (STOP_BLOCKS + _way(start, place, home))

    best = max((region.position for region in regions if "ocean" not in region.biome), key=worth, default=None)
    return best if best and worth(best) else None


def _way(start: Position, end: Position, home: Position) -> float:
    return across(start, end) + STEEPNESS * abs(end.y - start.y) + HOMING * across(end, home)


def _square(place: Position) -> tuple[int, int]:
    return int(place.x // REGION_BLOCKS), int(place.z // REGION_BLOCKS)


def _charted_from(place: Position) -> set[tuple[int, int]]:
    x, z = _square(place)
    return {(x + dx, z + dz) for dx, dz in product(range(-CHARTED_SQUARES, CHARTED_SQUARES + 1), repeat=2)}
