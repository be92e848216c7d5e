"""Plans a large order load by load. Each is planned for the world as the one before will have left it."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field

from minehive_game.data import GameData
from minehive_game.families import counted
from minehive_game.smelting import COOK_SECONDS
from minehive_planner.lower_bound import lower_bound
from minehive_planner.problem import Plan, Problem
from minehive_planner.scene import Scene, Stuck
from minehive_planner.schedule.draft import PlanDraft
from minehive_planner.schedule.loading import Loader
from minehive_planner.schedule.step_writing import Writer
from minehive_planner.schedule.timeline import Timeline
from minehive_planner.supply.shortage import leads
from minehive_planner.way import BENCHES, TABLE
from minehive_proto.basics import Position
from minehive_proto.hive.steps import Step
from minehive_proto.skills.building import PlaceBlock
from minehive_proto.world.surroundings import Bench, Furnace

# In the scene's units. No further load is begun once it is spent.
EFFORT = 1_800_000
# Keeps apart the presumed places of stations that a bot puts down from one spot.
_APART = 1e-6


@dataclass
class _Load:
    draft: PlanDraft
    writer: Writer
    steps: list[Step]
    seconds: float


@dataclass
class _Chain:
    """A load begins when the one before has ended, as the hive then looks and plans anew."""

    steps: list[Step] = field(default_factory=list)
    seconds: float = 0
    placed: dict[Position, int] = field(default_factory=dict)
    """The steps that have placed stations, by the place that later loads presume."""
    latest: dict[str, int] = field(default_factory=dict)

    def add(self, load: _Load) -> dict[Position, str]:
        """Gives the stations that it places."""
        offset, earlier, stations = len(self.steps), sorted(set(self.latest.values())), {}
        for step in load.steps:
            work, number = step.work, step.number + offset
            if work.station_from:
                work = work.placed_by(work.station_from + offset)
            elif work.station in self.placed:
                work = work.model_copy(update={work.station_field: None}).placed_by(self.placed[work.station])
            own = [self.latest[bot] for bot in step.bots if bot in self.latest]
            after = sorted({*own, *([each + offset for each in step.after] or earlier)})
            self.steps.append(step.model_copy(update={"number": number, "work": work, "after": after}))
            self.latest |= dict.fromkeys(step.bots, number)
            if isinstance(work, PlaceBlock):
                spot = load.writer.spots[step.number]
                place = spot._replace(x=spot.x + number * _APART).position
                self.placed[place], stations[place] = number, work.item
        self.seconds += load.seconds
        return stations


def plan_loads(problem: Problem, game: GameData) -> Plan | None:
    """None if not one part of the goal can be had."""
    chain, whole, effort = _Chain(), problem, 0
    first = Scene(problem, game)
    for number in range(problem.loads):
        scene = Scene(problem, game) if number else first
        if not (load := _next_load(scene)):
            break
        problem = _after(scene, load, chain.add(load))
        effort += scene.effort
        if not problem.goal or effort > EFFORT:
            break
    if not chain.steps:
        return None
    planned = Counter(whole.goal) - Counter(problem.goal)
    bound = lower_bound(Scene(whole.model_copy(update={"goal": planned}), game))
    seconds = round(chain.seconds, 2)
    return Plan(
        steps=chain.steps,
        holder=None,
        estimate_seconds=seconds,
        lower_bound_seconds=bound,
        rest=problem.goal,
        leads=leads(first),
    )


def _next_load(scene: Scene) -> _Load | None:
    """The fullest draft that the inventories have room for, near enough."""
    drafts, index = Loader(scene).drafts(), 0
    while index < len(drafts):
        with suppress(Stuck):
            writer = Writer(scene, Timeline(drafts[index]).finish())
            return _Load(drafts[index], writer, *writer.steps())
        index = 2 * index + 1 if 2 * index + 1 < len(drafts) else index + 1
    return None


def _after(scene: Scene, load: _Load, stations: dict[Position, str]) -> Problem:
    problem, claims, writer = scene.problem, load.draft.claims, load.writer
    delivered = Counter[str]()
    for orders in load.draft.orders.values():
        for order, count in orders.items():
            delivered[order.item] += count * (not order.is_part)
    used = {(site.origin.name, site.position): count for site, count in claims.units.items()}
    taken = {(cache.position, item): count for (cache, item), count in claims.items.items() if not cache.worker}
    deposits = (d.model_copy(update={"count": d.count - used.get((d.block, d.position), 0)}) for d in problem.deposits)
    herds = (h.model_copy(update={"count": h.count - used.get((h.animal, h.position), 0)}) for h in problem.herds)
    emptied = {cache.position for cache in claims.furnaces}
    furnaces = [
        f.model_copy(update={"batch": None, "fuel": {}}) if f.position in emptied else f for f in problem.furnaces
    ]
    chests = [
        chest.model_copy(
            update={"contents": +Counter({item: n - taken.get((chest.position, item), 0) for item, n in held.items()})}
        )
        for chest in problem.chests
        if (held := writer.chests.get(chest.position)) is not None
    ]
    changes = {
        "goal": dict(Counter(problem.goal) - Counter(counted(problem.goal, delivered))),
        "workers": writer.workers(),
        "deposits": [deposit for deposit in deposits if deposit.count > 0],
        "herds": [herd for herd in herds if herd.count > 0],
        "chests": chests,
        "tables": problem.tables + [place for place, block in stations.items() if block == TABLE],
        "furnaces": furnaces
        + [Furnace(block=b, position=at, fuel={}) for at, b in stations.items() if b in COOK_SECONDS],
        "benches": problem.benches + [Bench(block=b, position=at) for at, b in stations.items() if b in BENCHES],
    }
    return problem.model_copy(update=changes)
