"""What the cells of an area are to become."""

from itertools import product
from statistics import median_low

from minehive_game.land.survey import Column, Land
from minehive_game.spots import Spot
from minehive_game.words.goals import BadGoal
from minehive_proto.world.block_states import AIR, BlockState
from minehive_proto.world.land_jobs import LandJob

Changes = dict[Spot, BlockState]
DIRT, COBBLESTONE, TORCH = BlockState("dirt"), BlockState("cobblestone"), BlockState("torch")
# Leaves above this decay once their tree is felled, or are a neighbour's and in nobody's way.
HEADROOM = 3
# A deeper hollow is only roofed over.
DEEPEST_FILL = 10
# A torch lights 13 steps, and monsters spawn only where there is none of its light. The rest is for slopes.
TORCH_SPACING = 7
WATER_REACH = 4
_LIGHTS = ("torch", "lantern", "glowstone", "campfire")


def columns(job: LandJob) -> list[Column]:
    (west, _, north), (east, _, south) = job.start, job.end
    return list(product(range(west, east + 1), range(north, south + 1)))


def clear(job: LandJob, land: Land) -> Changes:
    """Trees, plants and snow. The ground stays."""
    floors = {(x, z): land.floor_near(x, z, job.start[1]) for x, z in columns(job)}
    spots = ((x, y + up, z) for (x, z), y in floors.items() if y is not None for up in range(HEADROOM))
    return {spot: AIR for spot in spots if land.is_growth(spot)}


def flatten(job: LandJob, land: Land) -> Changes:
    return _levelled(job, land, job.start[1], BlockState(job.block or DIRT.name))


def fill(job: LandJob, land: Land) -> Changes:
    block = BlockState(job.block or DIRT.name)
    if not job.is_box:
        return _raised(columns(job), land, job.start[1], block)
    spots = ((x, y, z) for x, z in columns(job) for y in range(job.start[1], job.end[1] + 1))
    return {spot: block for spot in spots if not land.is_solid(spot)}


def quarry(job: LandJob, land: Land) -> Changes:
    bottom, top = job.start[1], job.end[1]
    if not job.is_box:
        return _cut(columns(job), land, bottom)
    return {(x, y, z): AIR for x, z in columns(job) for y in range(bottom, top + 1)}


def field(job: LandJob, land: Land) -> Changes:
    """Level, with a source of water for every nine by nine."""
    level = _middle_height(job, land)
    changes = _levelled(job, land, level, DIRT)
    wells = product(*(_spread(job.start[axis], job.end[axis], 2 * WATER_REACH + 1) for axis in (0, 2)))
    for x, z in columns(job):
        changes |= {(x, level - 1, z): BlockState("farmland"), (x, level, z): BlockState(job.block or "wheat")}
    for x, z in wells:
        if job.start[0] < x < job.end[0] and job.start[2] < z < job.end[2]:  # or it would run out
            changes |= {(x, level - 1, z): BlockState("water"), (x, level, z): AIR}
            changes |= {} if land.is_solid((x, level - 2, z)) else {(x, level - 2, z): DIRT}
    return changes


def pen(job: LandJob, land: Land) -> Changes:
    """Level, since an animal would jump the fence from a step. The gate is where the ground outside suits best."""
    level, fence = _middle_height(job, land), job.block or "oak_fence"
    (west, _, north), (east, _, south) = job.start, job.end
    sides = [
        (inner, outer) for inner, outer in _edge(job) if not (inner[0] in (west, east) and inner[1] in (north, south))
    ]

    def awkwardness(side: tuple[Column, Column]) -> tuple[int, float]:
        (x, z), outer = side
        floor = land.floor_near(*outer, level)
        is_usable = floor is not None and not (land.is_liquid(at := (outer[0], floor, outer[1])) or land.is_trunk(at))
        return abs(floor - level) if floor is not None and is_usable else 99, abs(x - (west + east) / 2) + z - north

    (x, z), _ = min(sides, key=awkwardness)
    gate = f"{fence}_gate" if fence != "nether_brick_fence" else "oak_fence_gate"
    posts = {(post_x, level, post_z): BlockState(fence) for post_x, post_z in _ring(job)}
    posts[x, level, z] = BlockState(gate)
    return _levelled(job, land, level, DIRT) | posts


def light(job: LandJob, land: Land) -> Changes:
    """Torches in a grid, each on the nearest ground that takes one, unless there is a light already."""
    lights = [spot for spot, state in land.blocks.items() if state.name.endswith(_LIGHTS)]
    inside = set(columns(job))
    changes: Changes = {}

    def place_in(x: int, z: int) -> Spot | None:
        y = land.floor_near(x, z, job.start[1])
        if y is None or (x, z) not in inside or land.is_trunk((x, y, z)) or land.is_liquid((x, y, z)):
            return None
        is_leafy = land.name((x, y, z)).endswith("leaves")
        return None if is_leafy or land.name((x, y - 1, z)).endswith(("farmland", "path", "ice")) else (x, y, z)

    nearest_first = sorted(product(range(-2, 3), repeat=2), key=lambda step: abs(step[0]) + abs(step[1]))
    for x, z in product(*(_spread(job.start[axis], job.end[axis], TORCH_SPACING) for axis in (0, 2))):
        spot = next(filter(None, (place_in(x + dx, z + dz) for dx, dz in nearest_first)), None)
        if spot and all(sum(abs(a - b) for a, b in zip(spot, lit, strict=True)) > 3 for lit in lights):
            changes[spot] = TORCH
    return changes


def steps_out(job: LandJob, land: Land) -> Changes:
    """A flight that winds down along the walls, if the floor would be a pit. Raises BadGoal."""
    bottom, ring = job.start[1], _ring(job)
    highest = job.end[1] + 2 if job.is_box else land.heights.stop
    rims = [
        (y, ring.index(inner))
        for inner, (x, z) in _edge(job)
        for y in [y for y in land.floors(x, z) if y <= highest][:1]
        if not (land.is_liquid((x, y, z)) or land.is_trunk((x, y, z)))
    ]
    if not rims:
        raise BadGoal("it has no dry ground beside it, so there is no way in or out. Dig a tunnel to it first")
    rim, first = min(rims, key=lambda each: (each[0] < bottom - 1, abs(each[0] - bottom)))
    if rim - bottom > 1 and min(job.end[0] - job.start[0], job.end[2] - job.start[2]) < 2:
        raise BadGoal("it is too narrow for steps, and would be a trap. Make it at least 3 by 3")
    kept: Changes = {}
    for number, top in enumerate(range(rim - 2, bottom - 1, -1)):
        x, z = ring[(first + number) % len(ring)]
        under = ((x, y, z) for y in range(max(bottom, top - len(ring) + HEADROOM + 2), top))
        kept |= {spot: land.blocks[spot] for spot in under if land.is_solid(spot)}
        kept[x, top, z] = land.blocks[x, top, z] if land.is_solid((x, top, z)) else COBBLESTONE
    return kept


def _levelled(job: LandJob, land: Land, level: int, block: BlockState) -> Changes:
    return _cut(columns(job), land, level) | _raised(columns(job), land, level, block)


def _cut(area: list[Column], land: Land, level: int) -> Changes:
    changes: Changes = {}
    for x, z in area:
        if land.is_solid((x, land.heights[-1], z)):
            raise BadGoal(f"the ground at {x}, {z} rises too high above it. Start higher, or give two corners to clear")
        top = max((y for y in land.heights if land.is_solid((x, y, z))), default=level)
        spots = ((x, y, z) for y in range(level, max(top + 1, level) + HEADROOM))
        changes |= {spot: AIR for spot in spots if land.name(spot) != AIR.name}
    return changes


def _raised(area: list[Column], land: Land, level: int, block: BlockState) -> Changes:
    changes: Changes = {}
    for x, z in area:
        depth = next((down for down in range(DEEPEST_FILL + 1) if land.is_solid((x, level - 1 - down, z))), 1)
        changes |= {(x, level - 1 - down, z): block for down in range(depth)}
    return changes


def _middle_height(job: LandJob, land: Land) -> int:
    def surface(x: int, z: int) -> int:
        y = land.floor_near(x, z, job.start[1])
        y = job.start[1] if y is None else y
        while land.is_liquid((x, y, z)):
            y += 1
        return y

    return median_low(surface(x, z) for x, z in columns(job))


def _spread(first: int, last: int, spacing: int) -> list[int]:
    """The middles of equal parts that are no longer than that."""
    length = last - first + 1
    parts = -(-length // spacing)
    return [first + (2 * part + 1) * length // (2 * parts) for part in range(parts)]


def _ring(job: LandJob) -> list[Column]:
    """Its outermost columns, clockwise."""
    (west, _, north), (east, _, south) = job.start, job.end
    xs, zs = range(west, east + 1), range(north, south + 1)
    ring = [*product(xs, [north]), *product([east], zs), *product(xs[::-1], [south]), *product([west], zs[::-1])]
    return list(dict.fromkeys(ring))


def _edge(job: LandJob) -> list[tuple[Column, Column]]:
    """Each of those with a column that lies outside it."""
    inside = set(columns(job))
    pairs = (((x, z), (x + dx, z + dz)) for x, z in _ring(job) for dx, dz in ((0, -1), (1, 0), (0, 1), (-1, 0)))
    return [(inner, outer) for inner, outer in pairs if outer not in inside]
