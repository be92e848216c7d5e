"""A job's blueprint: what it asks for, less all that would harm somebody's things or let water in."""

from collections.abc import Callable
from dataclasses import dataclass, field

from minehive_game.block_states import matches
from minehive_game.buildings.obstacles import CONTAINER, SiteSurvey, describe_blocks
from minehive_game.buildings.validation import HIGHEST_Y, LOWEST_Y
from minehive_game.data import GameData
from minehive_game.land import areas, lines
from minehive_game.land.areas import Changes
from minehive_game.land.survey import Land, around
from minehive_game.spots import Spot, beside, position_of, spots_in
from minehive_game.words.goals import BadGoal
from minehive_proto.world.block_states import AIR
from minehive_proto.world.land_jobs import LINES, LandJob

MAX_CHANGES = 20_000
TOO_MANY = f"it would change over {MAX_CHANGES:,} blocks. Split it into several goals"
# What is read around a job: for branches, for hollows, and for hills and trunks.
MARGIN, BELOW, ABOVE = 4, 12, 32
_DRAWN: dict[str, Callable[[LandJob, Land], Changes]] = {
    draw.__name__: draw
    for draw in (
        *(areas.clear, areas.flatten, areas.fill, areas.quarry, areas.field, areas.pen, areas.light),
        *(lines.tunnel, lines.bridge, lines.path),
    )
}
# These are of no use with a piece missing.
_WHOLE = ("tunnel", "bridge", "field", "pen")
# These may run right up to a house.
_GENTLE = ("path", "light")
_UNBREAKABLE = ("bedrock", "barrier")


@dataclass
class Sketch:
    cells: Changes
    is_whole: bool = False
    """It is refused, rather than done in part."""
    departures: list[str] = field(default_factory=list)


def window(job: LandJob) -> list[Spot]:
    """The cells that it is drawn from."""
    if job.kind in LINES:
        steps = range(-MARGIN, MARGIN + 1)
        ground = {(x + dx, z + dz) for feet in lines.slices(job) for x, _, z in feet for dx in steps for dz in steps}
    else:
        (west, _, north), (east, _, south) = job.start, job.end
        size = (east - west + 1 + 2 * MARGIN, 1, south - north + 1 + 2 * MARGIN)
        ground = {(x, z) for x, _, z in spots_in((west - MARGIN, 0, north - MARGIN), size)}
    bottom, top = sorted((job.start[1], job.end[1]))
    heights = range(max(bottom - BELOW, LOWEST_Y), min(top + ABOVE, HIGHEST_Y) + 1)
    return [(x, y, z) for x, z in sorted(ground) for y in heights]


def sketch(job: LandJob, land: Land) -> Sketch:
    """Raises BadGoal, with words that follow "Nothing is done:"."""
    cells = _DRAWN[job.kind](job, land)
    steps = areas.steps_out(job, land) if job.kind in ("quarry", "flatten") else {}
    cells = {spot: state for spot, state in (cells | steps).items() if state == AIR or state != land.blocks.get(spot)}
    # A tree goes whole or not at all.
    felled = {foot for spot in cells for at in (spot, beside(spot, "up")) if (foot := land.trees.get(at))}
    cells = {spot: AIR for spot, foot in land.trees.items() if foot in felled} | cells
    if len(cells) > MAX_CHANGES:
        raise BadGoal(TOO_MANY)
    return Sketch(cells, is_whole=job.kind in _WHOLE or bool(steps and job.kind == "quarry"))


def made_safe(job: LandJob, drawn: Sketch, land: Land, survey: SiteSurvey, game: GameData) -> Sketch:
    """`survey` is a close one, of its cells and all that touch them. Raises BadGoal."""
    changing = [spot for spot, state in drawn.cells.items() if not matches(state, land.blocks.get(spot, AIR))]
    built = survey.built | {spot for spot in survey.ours if CONTAINER.fullmatch(land.name(spot))}
    reasons = {spot: why for spot in changing if (why := _why_spared(job, spot, built, survey))}
    dug = (spot for spot in changing if land.name(spot) != AIR.name)
    wet = [s for s in dug if (drawn.cells[s] == AIR or not land.is_liquid(s)) and land.would_leak(s)]
    if reasons and drawn.is_whole:
        spot = min(reasons, key=lambda spot: (spot not in built, spot))
        raise BadGoal(f"the {land.name(spot)} at {position_of(spot)} {reasons[spot]}. Choose another place")
    if wet and job.kind in _WHOLE:
        spot = min(wet, key=lambda spot: lines.distance_along(job, spot))
        raise BadGoal(f"water or lava would flow in at {position_of(spot)}. Make it smaller, or choose another place")
    columns = {(x, z) for x, _, z in reasons}
    spared = {spot for spot in drawn.cells if (spot[0], spot[2]) in columns}
    hard = {spot for spot in changing if land.name(spot) in _UNBREAKABLE or land.name(spot) not in game.blocks}
    if hard and job.kind in _WHOLE:
        spot = min(hard, key=lambda spot: lines.distance_along(job, spot))
        raise BadGoal(
            f"the {land.name(spot)} at {position_of(spot)} cannot be dug. Make it smaller, or choose another place"
        )
    left = spared | hard | set(wet)
    standing = {foot for spot in left if (foot := land.trees.get(spot))}
    left |= {at for spot, foot in land.trees.items() if foot in standing for at in (spot, beside(foot, "down"))}
    departures = []
    if reasons:
        first = min(reasons, key=lambda spot: (spot not in built, spot))
        places = f"{len(columns)} column{'s' * (len(columns) > 1)}"
        departures.append(f"Left alone: {places}. The {land.name(first)} at {position_of(first)} {reasons[first]}.")
    for words, spots in (("Left, so that no water or lava flows", wet), ("Too hard to dig", hard)):
        if spots:
            departures.append(f"{words}: {describe_blocks({spot: land.name(spot) for spot in spots})}.")
    return Sketch({spot: state for spot, state in drawn.cells.items() if spot not in left}, departures=departures)


def _why_spared(job: LandJob, spot: Spot, built: set[Spot], survey: SiteSurvey) -> str:
    """As words that follow "it"."""
    if spot in survey.barred:
        return survey.barred[spot]
    if spot in built:
        return "is somebody's work"
    if job.kind == "light":
        return "is on somebody's work" if beside(spot, "down") in built else ""
    if spot in survey.tenanted:
        return "is beside somebody's animal or belongings"
    if spot in survey.kept:
        return survey.kept[spot]
    touching = (beside(spot, "up"),) if job.kind in _GENTLE else around(spot)
    near = next((at for at in touching if at in built), None)
    return f"is beside the {survey.blocks[near].name} at {position_of(near)}" if near else ""
