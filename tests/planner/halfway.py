"""The problem that is left in the middle of a plan."""

from collections import Counter

from minehive_proto.world.surroundings import Batch, Furnace
from tests.planner.simulator import Simulator, ends_of


def halfway(plan, problem, game, seconds):
    """After the steps that end by then. Also how long the other steps take, each from its start."""
    ends = ends_of(plan)
    simulator = Simulator(problem, game, ends)
    places = {worker.name: worker.position for worker in problem.workers}
    stations, dug, rest = {}, Counter(), {}
    for step in plan.steps:
        work = step.work
        if ends[step.number] > seconds:
            rest[step.number] = max((rest.get(number, 0) for number in step.after), default=0) + step.estimate_seconds
            continue
        simulator.run(step)
        if work.kind == "collect":
            places[step.bot] = work.near
            dug[work.blocks[0], work.near] += work.count
        elif work.kind in ("go", "give"):
            places[step.bot] = work.position if work.kind == "go" else places[work.player]
        elif work.kind == "place":
            stations[step.number] = places[step.bot]
        elif placing := getattr(work, "table_from", None) or getattr(work, "furnace_from", None):
            places[step.bot] = stations[placing]

    def furnace(number, oven):
        left = max(0, oven.done_at - seconds)
        batches = [Batch(item=item, count=count, seconds_left=left) for item, count in oven.output.items()]
        return Furnace(block=oven.block, position=stations[number], fuel={}, batch=next(iter(batches), None))

    def worker(old):
        name = old.name
        now = {"position": places[name], "inventory": simulator.held[name], "wear": +simulator.wear[name]}
        return old.model_copy(update=now)

    later = {
        "workers": [worker(each) for each in problem.workers],
        "deposits": [d.model_copy(update={"count": d.count - dug[d.block, d.position]}) for d in problem.deposits],
        "tables": [stations[number] for number in simulator.tables],
        "furnaces": [furnace(number, oven) for number, oven in simulator.ovens.items()],
    }
    return problem.model_copy(update=later), max(rest.values())
