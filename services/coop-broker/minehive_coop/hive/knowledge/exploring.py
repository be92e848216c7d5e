"""Where to walk for what no plan knows of: to where the chart shows it, or else in rings that widen from the start."""

from collections.abc import Iterator, Sequence
from itertools import islice, product
from statistics import fmean

from minehive_coop.hive.knowledge.depths import has_seam
from minehive_coop.hive.knowledge.entries import across, cell_of
from minehive_coop.hive.knowledge.inspecting import SECONDS_PER_BLOCK
from minehive_coop.hive.knowledge.pooling import NEAR_BLOCKS
from minehive_coop.hive.knowledge.prospects import Prospects
from minehive_coop.hive.progress.plan_progress import StepRecord
from minehive_game.habitats import occurs_in
from minehive_game.monsters import MONSTERS
from minehive_planner.problem import Impossible, Worker
from minehive_proto.basics import Position
from minehive_proto.hive.steps import Step
from minehive_proto.skills.scouting import Explore
from minehive_proto.world.surroundings import Surroundings

# Lookouts lie on a grid so wide that the surveys from them just leave no gap.
LOOKOUT_SPACING = 68
COVERED_BLOCKS = 40
# How much a lookout's distance from the middle of the search counts against it, beside the walk there.
HOMING = 1.5
# What it counts against a lookout to lie beside another bot's, falling off with their distance.
CROWDING_BLOCKS = 150
# What each block of the walk counts, to a square that held what is sought and to one whose biome suits it.
TO_SIGHTING = 0.15
TO_HOME = 1.5
# The share of a lookout's cost that is waived if all the land around it suits what is sought.
PROMISE = 0.7
MOST_LEADS = 100
# What stopped one scout, such as a world's border, probably goes on this far. Land behind it is tried last.
WALL_BLOCKS = 200
WALLED = 600
SHORT_BLOCKS = 12


def blocks_to_walk_for(lack: Impossible, known: Surroundings, dimension: str) -> list[str]:
    """Where there is rock, most ores are tunnelled for."""
    tunnelled = {block for block in lack.blocks if known.has_rock and block.endswith("_ore") and has_seam(block)}
    return [block for block in lack.blocks if occurs_in(block, dimension) and block not in tunnelled]


def with_alternatives(lack: Impossible, known: Surroundings, dimension: str) -> Impossible:
    """Scouts that are out anyway take whatever they meet first. The land may hold none of what the planner named."""
    if not (lack.animals or blocks_to_walk_for(lack, known, dimension)):
        return lack
    animals = [animal for animal in lack.other_animals if animal not in MONSTERS and occurs_in(animal, dimension)]
    return lack.model_copy(update={"blocks": lack.blocks + lack.other_blocks, "animals": lack.animals + animals})


def explorations(
    lack: Impossible,
    known: Surroundings,
    workers: list[Worker],
    past: Sequence[StepRecord],
    covered: Sequence[Position],
    dimension: str,
    prospects: Prospects | None = None,
) -> list[Step]:
    """One trip for each bot, to a lookout of its own. None once no lookout is left that a bot could get to."""
    if not all(any(occurs_in(source, dimension) for source in sources) for sources in lack.sources.values()):
        return []  # finding the rest would not help
    blocks, prospects = blocks_to_walk_for(lack, known, dimension), prospects or Prospects((), (), ())
    if not (blocks or lack.animals):
        return []
    trips = [(record, record.step.work) for record in past if isinstance(record.step.work, Explore)]
    trips = [(record, work) for record, work in trips if {*blocks, *lack.animals} <= {*work.blocks, *work.animals}]
    stands = [worker.position for worker in workers]
    middle = next((work.around for _, work in trips if work.around), None) or _mean(stands)
    visited = [*stands, *filter(None, (work.result_of(record.data).position for record, work in trips))]
    done = {_flat(work.toward) for record, work in trips if record.status == "done"}
    fringe = _fringe(middle, [*covered, *visited], prospects) - done
    # Each place with what a block of the walk there counts, and what it costs besides.
    rates = {
        at: (share := 1 - PROMISE * prospects.promise_at(at), share * HOMING * across(at, middle)) for at in fringe
    }
    rates |= dict.fromkeys(_leads(prospects.homes(), [*covered, *visited, *done], stands), (TO_HOME, 0))
    # What an earlier goal saw is in the plan's hands only if it lies near the team.
    told = [place for place in covered if any(across(place, stand) < NEAR_BLOCKS - COVERED_BLOCKS for stand in stands)]
    rates |= dict.fromkeys(_leads(prospects.sightings(), [*told, *visited, *done], stands), (TO_SIGHTING, 0))
    walls = [wall for record, work in trips if (wall := _wall_met(record, work))]
    rates = {at: (rate, more + WALLED * any(_is_behind(at, *w) for w in walls)) for at, (rate, more) in rates.items()}
    of_no_help = [deposit.position for deposit in known.deposits if deposit.block in blocks]
    of_no_help += [herd.position for herd in known.herds if herd.animal in lack.animals]
    steps: list[Step] = []
    taken: list[Position] = []
    for scout in (worker for worker in workers if Explore.kind not in worker.barred):
        beyond_it = {_flat(w.toward) for r, w in trips if r.step.bot == scout.name and r.has_failed}
        if lookouts := sorted(rates.keys() - beyond_it - set(taken), key=lambda at: (at.x, at.z)):
            lookout = min(lookouts, key=lambda at: _cost(at, scout.position, *rates[at], taken))
            taken.append(lookout)
            toward = Position(x=lookout.x, y=round(scout.position.y), z=lookout.z)
            work = Explore(
                toward=toward,
                around=middle,
                blocks=blocks,
                animals=lack.animals,
                known=of_no_help,
                surveyed=cell_of(scout.position),
            )
            seconds = across(scout.position, toward) * SECONDS_PER_BLOCK
            steps.append(Step(number=len(steps) + 1, bot=scout.name, work=work, after=[], estimate_seconds=seconds))
    return steps


def furthest_explored(past: Sequence[StepRecord]) -> float:
    """From the middle of a search."""
    trips = ((w.around, w.result_of(r.data).position) for r in past if isinstance(w := r.step.work, Explore))
    return max((across(middle, end) for middle, end in trips if middle and end), default=0)


def _wall_met(record: StepRecord, work: Explore) -> tuple[Position, Position] | None:
    """Where a trip found no way on, and where it was going."""
    result = work.result_of(record.data)
    is_stopped = record.code == "no_path" or (record.status == "done" and not result.found)
    end = result.position
    return (end, work.toward) if is_stopped and end and across(end, work.toward) > SHORT_BLOCKS else None


def _is_behind(place: Position, end: Position, toward: Position) -> bool:
    ahead = (place.x - end.x) * (toward.x - end.x) + (place.z - end.z) * (toward.z - end.z)
    return ahead > SHORT_BLOCKS * across(end, toward) and across(place, end) <= WALL_BLOCKS


def _fringe(middle: Position, reached: Sequence[Position], prospects: Prospects) -> set[Position]:
    """The search grows only from land that bots have seen, so it does not go on behind a wall or a world's border."""
    seen = {at for place in reached for at in _lookouts(middle, place) if across(at, place) <= COVERED_BLOCKS}
    fresh, fringe = {at for place in reached for at in _lookouts(middle, place)} - seen, set[Position]()
    while fresh:
        seen |= fresh
        barren = {at for at in fresh if prospects.is_barren(at, LOOKOUT_SPACING / 2)}
        fringe |= fresh - barren
        fresh = {at for place in barren for at in _lookouts(middle, place)} - seen
    return fringe


def _leads(places: Sequence[Position], reached: Sequence[Position], stands: Sequence[Position]) -> list[Position]:
    """The nearest that nobody has looked at closely."""
    centre = _mean(stands)
    nearest = sorted(map(_flat, places), key=lambda place: across(place, centre))
    return list(
        islice((at for at in nearest if all(across(at, each) > COVERED_BLOCKS for each in reached)), MOST_LEADS)
    )


def _cost(lookout: Position, start: Position, rate: float, besides: float, taken: Sequence[Position]) -> float:
    crowding = max((CROWDING_BLOCKS - across(lookout, other) for other in taken), default=0)
    return rate * across(lookout, start) + besides + max(0, crowding) / 2


def _lookouts(middle: Position, place: Position) -> Iterator[Position]:
    """The nearest one, and the eight around it."""
    x, z = round((place.x - middle.x) / LOOKOUT_SPACING), round((place.z - middle.z) / LOOKOUT_SPACING)
    for dx, dz in product((-1, 0, 1), repeat=2):
        yield Position(x=middle.x + (x + dx) * LOOKOUT_SPACING, y=0, z=middle.z + (z + dz) * LOOKOUT_SPACING)


def _mean(places: Sequence[Position]) -> Position:
    return Position(x=round(fmean(at.x for at in places)), y=0, z=round(fmean(at.z for at in places)))


def _flat(place: Position) -> Position:
    return Position(x=place.x, y=0, z=place.z)
