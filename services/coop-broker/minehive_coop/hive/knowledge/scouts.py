"""Where to look when a goal cannot be planned from what is known: in chests that are near, then over new ground."""

from collections.abc import Sequence

from minehive_coop.hive.knowledge import rows
from minehive_coop.hive.knowledge.exploring import blocks_to_walk_for, explorations, with_alternatives
from minehive_coop.hive.knowledge.inspecting import inspections
from minehive_coop.hive.knowledge.prospects import Prospects
from minehive_coop.hive.knowledge.rows import column, within
from minehive_coop.hive.progress.plan_progress import StepRecord
from minehive_game.data import GameData
from minehive_planner.problem import Impossible, Worker
from minehive_proto.hive.steps import Step
from minehive_proto.world.surroundings import Surroundings
from minehive_store.database import Database, from_now

# A player may have filled a chest since, perhaps because the last goal said what was missing.
JUST_OPENED_SECONDS = 5
# No bot walks further for what was once seen.
FURTHEST_BLOCKS = 1200


async def scouting(
    database: Database,
    lack: Impossible,
    known: Surroundings,
    workers: list[Worker],
    past: Sequence[StepRecord],
    game: GameData,
) -> list[Step]:
    """No steps if looking further is pointless."""
    async with database.transaction() as connection:
        moment = await rows.last_moment(connection, [worker.name for worker in workers])
        if moment is None:
            return []
        ground = await rows.read(connection, moment.world, column.kind == "ground")
        wider = with_alternatives(lack, known, moment.dimension)
        blocks = blocks_to_walk_for(wider, known, moment.dimension)
        regions = await rows.regions(connection, moment.world, within(workers[0].position, FURTHEST_BLOCKS), blocks)
        opened = await rows.read(
            connection, moment.world, column.kind == "contents", column.seen_at > from_now(-JUST_OPENED_SECONDS)
        )
    covered = [entry.position for entry in ground if set(lack.blocks).issubset(entry.details["sought"])]
    others = [*lack.animals, *(block for block in blocks if block not in game.blocks)]
    trips = explorations(wider, known, workers, past, covered, moment.dimension, Prospects(regions, blocks, others))
    tried = [record.step for record in past if record.status != "waiting"]
    if lack.is_hopeless:  # what no bot can get comes out of no furnace
        known = known.model_copy(update={"furnaces": [], "furnaces_in_use": []})
    just_opened = {entry.position for entry in opened}
    return inspections(lack, known, workers, tried, just_opened, can_explore=bool(trips)) or trips
