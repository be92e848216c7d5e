"""What the cells along a tunnel, a bridge or a path are to become."""

from minehive_game.land.areas import COBBLESTONE, TORCH, Changes
from minehive_game.land.survey import SOIL, Land
from minehive_game.spots import Spot, beside
from minehive_game.words.goals import BadGoal
from minehive_proto.world.block_states import AIR, BlockState
from minehive_proto.world.land_jobs import LandJob

TUNNEL_TORCH_SPACING = 10
# With fewer, the torch would count as somebody's when the tunnel is to be made longer.
TORCH_FROM_THE_END = 3


def slices(job: LandJob) -> list[list[Spot]]:
    """The cells for the feet, from the start on. Each slice shares a side with the one before."""
    (x, y, z), (to_x, to_y, to_z) = job.start, job.end
    is_along_x = _is_along_x(job)
    (ahead, to_ahead), (aside, to_aside) = ((x, to_x), (z, to_z)) if is_along_x else ((z, to_z), (x, to_x))
    run, found, before = abs(to_ahead - ahead), [], aside
    for step in range(run + 1):
        share = step / (run or 1)
        along, middle = ahead + (step if to_ahead > ahead else -step), aside + round(share * (to_aside - aside))
        flanks = range(min(before, middle) - (job.width - 1) // 2, max(before, middle) + job.width // 2 + 1)
        feet, before = y + round(share * (to_y - y)), middle
        found.append([(along, feet, flank) if is_along_x else (flank, feet, along) for flank in flanks])
    return found


def distance_along(job: LandJob, spot: Spot) -> int:
    axis = 0 if _is_along_x(job) else 2
    return abs(spot[axis] - job.start[axis])


def tunnel(job: LandJob, land: Land) -> Changes:
    """With a floor where it crosses a cave, and torches where it has a roof."""
    height, cuts = _headroom(job), slices(job)
    bores = [[(x, y + up, z) for x, y, z in feet for up in range(height)] for feet in cuts]
    in_rock = [number for number, bore in enumerate(bores) if any(map(land.is_solid, bore))]
    if not in_rock:
        raise BadGoal("there is only open air that way. Face a hillside, or give an end that lies lower")
    changes: Changes = {}
    for feet, bore in list(zip(cuts, bores, strict=True))[: in_rock[-1] + 1]:
        changes |= dict.fromkeys(bore, AIR)
        changes |= {floor: COBBLESTONE for spot in feet if not land.is_solid(floor := beside(spot, "down"))}
    roofed = [
        n for n in in_rock if land.is_solid(beside(bores[n][height - 1], "up")) and n <= len(cuts) - TORCH_FROM_THE_END
    ]
    return changes | {cuts[number][0]: TORCH for number in roofed[2::TUNNEL_TORCH_SPACING]}


def bridge(job: LandJob, land: Land) -> Changes:
    """A deck where there is no ground. It lies above the water, so that it can be taken away again."""
    cuts = _to_the_far_bank(slices(job), land) if job.ends_ashore else slices(job)
    if any(land.is_liquid(beside(spot, "down")) for feet in cuts for spot in feet):
        cuts = [[beside(spot, "up") for spot in feet] for feet in cuts]
    spots = [spot for feet in cuts for spot in feet]
    deck = {
        floor: BlockState(job.block or COBBLESTONE.name)
        for spot in spots
        if not land.is_solid(floor := beside(spot, "down"))
    }
    above = ((x, y + up, z) for x, y, z in spots for up in range(_headroom(job)))
    return {spot: AIR for spot in above if land.name(spot) != AIR.name} | deck


def path(job: LandJob, land: Land) -> Changes:
    """It follows the ground, and leaves out trees and water. A shovel makes it of soil only."""
    changes: Changes = {}
    level = job.start[1]
    for feet in slices(job):
        for x, _, z in feet:
            if (y := land.floor_near(x, z, level)) is None or land.is_liquid((x, y, z)) or land.is_trunk((x, y, z)):
                continue
            level, ground = y, (x, y - 1, z)
            changes |= {(x, y + up, z): AIR for up in (0, 1) if land.is_growth((x, y + up, z))}
            if job.block or land.name(ground) in SOIL:
                changes[ground] = BlockState(job.block or "dirt_path")
    return changes


def _to_the_far_bank(cuts: list[list[Spot]], land: Land) -> list[list[Spot]]:
    has_ground = [land.is_solid(beside(feet[len(feet) // 2], "down")) for feet in cuts]
    if False not in has_ground or True not in has_ground[has_ground.index(False) :]:
        raise BadGoal(f"there is no gap with a bank as high as this one within {len(cuts)} blocks. Give a length")
    gap = has_ground.index(False)
    return cuts[gap : has_ground.index(True, gap)]


def _headroom(job: LandJob) -> int:
    """A step takes one more."""
    return max(job.height, 2 + (job.start[1] != job.end[1]))


def _is_along_x(job: LandJob) -> bool:
    return abs(job.end[0] - job.start[0]) > abs(job.end[2] - job.start[2])
