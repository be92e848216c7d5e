"""Decides what a standing goal plants and breeds."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from minehive_coop.hive.progress.plan_progress import StepRecord
from minehive_game.plants import PLANTS, Plant
from minehive_planner.problem import Impossible, Worker
from minehive_proto.basics import Items, Position
from minehive_proto.skills.farming import Breed, Pen, Sow, Watering
from minehive_proto.skills.gathering import Collect
from minehive_proto.world.measures import BREEDING_PAIR
from minehive_proto.world.surroundings import Herd, Surroundings

MOST_PLANTS = 64
MOST_TREES = 16
LEAST_PLANTS = 4
SEEDS_PER_ROUND = 16
# With fewer of what also grows wild, a search is quicker than waiting.
PLANTS_WORTH_WAITING = 16
FODDER = {"cow": "wheat", "mooshroom": "wheat", "sheep": "wheat", "pig": "carrot", "chicken": "wheat_seeds"}
FODDER_PLANTS = 8
PAIRS_PER_ROUND = 4
# Parents rest for this long.
BREEDING_SECONDS = 300
WOODS_TRIED = 3
_WOOD = re.compile(r"(?!stripped|nether)(\w+)_(?:log|planks|fence)")


def plants_for(lack: Impossible, workers: Sequence[Worker]) -> Iterator[tuple[Plant, int]]:
    """Those that give what is lacking, each with the size that its field should have."""
    for plant in PLANTS:
        # Any wood may do, and where the trees are gone only a sapling in hand helps.
        has_seed = any(plant.seed in worker.inventory for worker in workers)
        short = sum(count for item, count in lack.missing.items() if plant.block in lack.sources.get(item, ()))
        if short and (has_seed or not plant.is_tree):
            plants = max(LEAST_PLANTS, -(-short // plant.count))
            yield plant, min(plants, MOST_TREES if plant.is_tree else MOST_PLANTS)


def is_worth_waiting_for(plant: Plant, growing: int, wanted: int) -> bool:
    return growing >= (min(wanted, PLANTS_WORTH_WAITING) if plant.grows_wild else 1)


def felled(round_: Sequence[StepRecord]) -> Iterator[tuple[Plant, int]]:
    """The kinds of tree, each with about how many."""
    logs = Counter[str]()
    for record in round_:
        if isinstance(work := record.step.work, Collect):
            logs.update(work.result_of(record.data).gained)
    return ((plant, -(-logs[plant.item] // plant.count)) for plant in PLANTS if plant.is_tree and logs[plant.item])


def sowings(plant: Plant, most: int, known: Surroundings, chest: Position) -> Iterator[Sow]:
    """The best first: by water, then with water brought, then dry; and of each the most seeds first."""
    waterings: list[Watering] = ["near", "poured", "any"] if plant.ground == "farmland" else ["any"]
    for water in waterings:
        ground = plant.watered_ground if water == "near" else plant.free_ground
        places = [each.position for each in known.deposits if each.block == ground]
        for count in sorted({most, -(-most // 4), 1}, reverse=True) if places else ():
            near = min(places, key=chest.distance_to)
            yield Sow(seed=plant.seed, count=count, near=near, water=water, ground=ground)


def kit_for(plant: Plant, sow: Sow, sower: Worker) -> Items:
    hoe = next((item for item in sower.inventory if item.endswith("_hoe")), "wooden_hoe")
    return sow.spends | ({hoe: 1} if plant.ground == "farmland" else {})


def herds_for(lack: Impossible, known: Surroundings) -> Iterator[Herd]:
    """The largest of each animal that gives what is lacking, if it can be bred."""
    for animal in filter(FODDER.__contains__, lack.animals):
        herds = [herd for herd in known.herds if herd.animal == animal and herd.count >= BREEDING_PAIR]
        if herds:
            yield max(herds, key=lambda herd: (herd.is_kept, herd.count))


def pens_for(herd: Herd, keeper: Worker, known: Surroundings, past: Sequence[StepRecord]) -> Iterator[Pen]:
    """Of a wood that the keeper has, or else of the nearest trees. None if the herd has one, or one was tried."""
    if herd.is_kept or any(isinstance(work := each.step.work, Pen) and work.animal == herd.animal for each in past):
        return
    nearest = sorted(known.deposits, key=lambda each: each.position.distance_to(herd.position))
    things = [
        *sorted(keeper.inventory, key=keeper.inventory.__getitem__, reverse=True),
        *(each.block for each in nearest),
    ]
    woods = dict.fromkeys(found[1] for each in things if (found := _WOOD.fullmatch(each)))
    for wood in list(woods)[:WOODS_TRIED]:
        fence, gate = f"{wood}_fence", f"{wood}_fence_gate"
        yield Pen(animal=herd.animal, food=FODDER[herd.animal], fence=fence, gate=gate, near=herd.position)


def has_just_bred(herd: Herd, past: Sequence[StepRecord]) -> bool:
    recent = (record.step.work for record in past if record.status == "done" and record.age_seconds < BREEDING_SECONDS)
    return any(isinstance(work, Breed) and work.animal == herd.animal for work in recent)
