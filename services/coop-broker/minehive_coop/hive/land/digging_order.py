"""Which cells of area work come next, and who digs them."""

from collections.abc import Collection, Mapping

from minehive_coop.hive.building import work_split
from minehive_coop.hive.land.supplies import can_harvest
from minehive_game.buildings.cells import Cells
from minehive_game.data import GameData
from minehive_game.land.lines import distance_along
from minehive_game.land.survey import Land
from minehive_game.spots import Spot, position_of
from minehive_proto.agents.messages import Observation
from minehive_proto.world.block_states import AIR
from minehive_proto.world.blueprints import Cell
from minehive_proto.world.land_jobs import LandJob

# What lies on the ground for five minutes is gone, so a bot picks up after this many.
DIGS_PER_STEP = 48
# A bot that digs two levels around itself can still step down.
LEVELS_AT_ONCE = 2
# Within reach from where the bots stand.
STRETCH_BLOCKS = 3


def stretch_of(spot: Spot, job: LandJob) -> int:
    """A tunnel is finished stretch by stretch. It is filled in, and a bridge taken down, from the far end."""
    if job.kind == "tunnel" or job.reverses:
        return distance_along(job, spot) // STRETCH_BLOCKS * (-1 if job.reverses else 1)
    return 0


def next_digs(spots: Collection[Spot], seen: Cells, job: LandJob, bots: int, game: GameData) -> list[Spot]:
    """Plants, then trees, each whole, and then the ground from the top."""
    if job.kind == "tunnel":
        return list(spots)
    land = Land({spot: seen[spot] for spot in spots}, game)
    if job.kind != "undo" and (growth := sorted(filter(land.is_growth, spots))):
        plants = [spot for spot in growth if not land.is_trunk(spot)]
        return plants[: 4 * DIGS_PER_STEP * bots] or growth[: DIGS_PER_STEP * bots]
    if job.kind == "path":
        return sorted(spots)[: DIGS_PER_STEP * bots]
    top = max(y for _, y, _ in spots)
    highest = (spot for spot in spots if spot[1] > top - LEVELS_AT_ONCE)
    return sorted(highest, key=lambda spot: (-spot[1], spot))[: DIGS_PER_STEP * bots]


def shared_out(
    spots: list[Spot], seen: Cells, bots: Mapping[str, Observation], turn: int, game: GameData
) -> dict[str, list[Cell]]:
    """Whole columns, so that a tree has one feller. With each `turn`, the patches go to other bots."""
    names = sorted(bots)
    names = names[turn % len(names) :] + names[: turn % len(names)]
    shares: dict[str, list[Cell]] = {}
    patches = work_split.patches(spots, names, lambda spot: spot)
    owners = {(x, z): bot for bot, patch in patches.items() for x, _, z in patch}
    for spot in spots:
        name = seen[spot].name
        bot = next(bot for bot in (owners[spot[0], spot[2]], *names) if can_harvest(name, bots[bot], game))
        shares.setdefault(bot, []).append(Cell(position=position_of(spot), block=AIR, found=name))
    return shares
