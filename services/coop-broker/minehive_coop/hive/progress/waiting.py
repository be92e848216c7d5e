"""When a goal waits for what grows, and what it leaves so that more will."""

from collections import Counter
from collections.abc import Sequence

from minehive_coop.hive.progress.plan_progress import StepRecord
from minehive_game.plants import PLANTS
from minehive_planner.problem import Impossible, Plan, Worker
from minehive_proto.basics import Items
from minehive_proto.skills.scouting import Explore
from minehive_proto.world.measures import BREEDING_PAIR, PASTURE_RADIUS
from minehive_proto.world.surroundings import Herd, Surroundings

# After a search this long, what grows wild is planted instead.
SEARCH_SECONDS = 600


def awaited(plan: Plan) -> Items:
    """What the plan has to wait for."""
    return sum((Counter(step.work.gains) for step in plan.steps if step.work.wait_seconds), Counter[str]())


def has_seeds(lack: Impossible, workers: Sequence[Worker]) -> bool:
    """For something that is lacking."""
    seeds = {plant.seed for plant in PLANTS if plant.block in lack.blocks}
    return any(not seeds.isdisjoint(worker.inventory) for worker in workers)


def has_searched_long(past: Sequence[StepRecord]) -> bool:
    return any(isinstance(record.step.work, Explore) and record.age_seconds > SEARCH_SECONDS for record in past)


def with_sources_spared(known: Surroundings) -> Surroundings:
    deposits = [each.model_copy(update={"count": each.count - each.roots, "roots": 0}) for each in known.deposits]
    herds = [herd.model_copy(update={"spared": min(herd.count, BREEDING_PAIR)}) for herd in _joined(known.herds)]
    return known.model_copy(update={"deposits": deposits, "herds": herds, "merchants": []})


def _joined(herds: Sequence[Herd]) -> list[Herd]:
    """Strays belong to the pen on their pasture, or else to the largest herd."""
    joined: list[Herd] = []
    for herd in sorted(herds, key=lambda herd: (not herd.is_kept, -herd.count)):
        for index, larger in enumerate(joined):
            if larger.animal == herd.animal and larger.position.distance_to(herd.position) <= PASTURE_RADIUS:
                joined[index] = larger.model_copy(update={"count": larger.count + herd.count})
                break
        else:
            joined.append(herd)
    return joined
