"""Where to look when a goal cannot be planned from what is known: in chests first, then over new ground."""

from collections.abc import Collection, Sequence
from itertools import product
from statistics import fmean

from minehive_coop.planner.problem import Impossible, Worker
from minehive_coop.pool import rows
from minehive_coop.pool.entries import across
from minehive_coop.pool.rows import column
from minehive_proto.basics import Position
from minehive_proto.steps import Step
from minehive_proto.surroundings import Surroundings
from minehive_proto.works import Explore, Inspect
from minehive_store.database import Database, from_now

SECONDS_PER_BLOCK = 0.3
OPENING_SECONDS = 1
MAX_INSPECTIONS = 32
# A player may have filled a chest since, perhaps because the last goal said what was missing.
JUST_OPENED_SECONDS = 5
# Lookouts lie on a grid so wide that the surveys from them just leave no gap.
LOOKOUT_SPACING = 68
COVERED_BLOCKS = 40
TRIPS_PER_BOT = 4
# How much a lookout's distance from the middle of the search counts against it, beside the walk there.
HOMING = 1.5


async def scouting(
    database: Database, lack: Impossible, known: Surroundings, workers: list[Worker], tried: list[Step]
) -> list[Step]:
    """No steps if looking further is pointless. `tried` are the goal's earlier steps of this sort."""
    async with database.transaction() as connection:
        moment = await rows.last_moment(connection, [worker.name for worker in workers])
        if moment is None:
            return []
        ground = await rows.read(connection, moment.world, column.kind == "ground")
        opened = await rows.read(
            connection, moment.world, column.kind == "contents", column.seen_at > from_now(-JUST_OPENED_SECONDS)
        )
    covered = [entry.position for entry in ground if set(lack.blocks).issubset(entry.details["sought"])]
    just_opened = {entry.position for entry in opened}
    return inspections(lack, known, workers, tried, just_opened) or explorations(lack, known, workers, tried, covered)


def inspections(
    lack: Impossible, known: Surroundings, workers: list[Worker], tried: list[Step], just_opened: Collection[Position]
) -> list[Step]:
    """Each place goes to the bot that would be there first."""
    done = [step.work.at for step in tried if isinstance(step.work, Inspect)]
    unopened = [chest.position for chest in known.chests if chest.contents is None]
    if unopened or lack.blocks or lack.animals:
        unopened += [furnace.position for furnace in known.furnaces if furnace.fuel is None]
    long_shut = [chest.position for chest in known.chests if chest.position not in just_opened] if lack.missing else []
    places = [at for at in unopened if at not in done] or [at for at in long_shut if at not in done]
    stands = {worker.name: worker.position for worker in workers if "inspect" not in worker.barred}
    busy_until = dict.fromkeys(stands, 0.0)
    steps: list[Step] = []
    while stands and places and len(done) + len(steps) < MAX_INSPECTIONS:
        bot, at = min(product(stands, places), key=lambda p: busy_until[p[0]] + _walk(stands[p[0]], p[1]))
        seconds = _walk(stands[bot], at) + OPENING_SECONDS
        after = [step.number for step in steps if step.bot == bot][-1:]
        steps.append(Step(number=len(steps) + 1, bot=bot, work=Inspect(at=at), after=after, estimate_seconds=seconds))
        places.remove(at)
        stands[bot], busy_until[bot] = at, busy_until[bot] + seconds
    return steps


def explorations(
    lack: Impossible, known: Surroundings, workers: list[Worker], tried: list[Step], covered: Sequence[Position]
) -> list[Step]:
    """One trip for each bot, to a lookout of its own. The search widens in rings."""
    # Where there is rock, ores are tunnelled for.
    blocks = [block for block in lack.blocks if not (known.has_rock and block.endswith("_ore"))]
    scouts = [worker for worker in workers if "explore" not in worker.barred]
    earlier = [step.work.toward for step in tried if isinstance(step.work, Explore)]
    if not (blocks or lack.animals) or len(earlier) >= TRIPS_PER_BOT * len(scouts):
        return []
    visited = [*earlier, *(worker.position for worker in workers)]
    middle = Position(x=fmean(at.x for at in visited), y=0, z=fmean(at.z for at in visited))
    seen = [*covered, *visited]
    steps: list[Step] = []
    for scout in scouts:
        lookouts = [at for at in _lookouts(scout.position) if all(across(at, other) > COVERED_BLOCKS for other in seen)]
        if lookouts:
            toward = min(lookouts, key=lambda at: across(at, scout.position) + HOMING * across(at, middle))
            seen.append(toward)
            work = Explore(toward=toward, blocks=blocks, animals=lack.animals)
            seconds = _walk(scout.position, toward)
            steps.append(Step(number=len(steps) + 1, bot=scout.name, work=work, after=[], estimate_seconds=seconds))
    return steps


def _lookouts(around: Position) -> list[Position]:
    x, z = round(around.x / LOOKOUT_SPACING), round(around.z / LOOKOUT_SPACING)
    return [
        Position(x=(x + dx) * LOOKOUT_SPACING, y=round(around.y), z=(z + dz) * LOOKOUT_SPACING)
        for dx, dz in product(range(-2, 3), repeat=2)
    ]


def _walk(start: Position, end: Position) -> float:
    return start.distance_to(end) * SECONDS_PER_BLOCK
