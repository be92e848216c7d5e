"""A time that no plan can beat under timing.py: the longest chain of needs, or all the work shared out evenly."""

import math
from collections import Counter, defaultdict

from ortools.linear_solver import pywraplp  # type: ignore[import-untyped]

from minehive_planner import timing
from minehive_planner.scene import STONE, Scene
from minehive_planner.way import Way


def lower_bound(scene: Scene) -> float:
    kept = sum((Counter(cache.items) for cache in scene.caches), Counter[str]())
    problem = scene.problem
    delivery = timing.WINDOW_SECONDS if problem.chest else timing.GIVE_SECONDS if problem.player else 0
    seconds = max(_chain(scene, kept) + delivery, _work(scene, kept) / len(scene.bots))
    return math.floor(seconds * 100) / 100


def _chain(scene: Scene, kept: Counter[str]) -> float:
    """When the last kind of the goal can first be made, if one of each ingredient were enough."""
    made: dict[str, float] = defaultdict(lambda: math.inf)
    walks = {
        origin: min(math.dist(bot.spot[:3], site.spot[:3]) for bot in scene.bots for site in sites)
        / timing.BLOCKS_PER_SECOND
        for origin, sites in scene.sites.items()
        if origin != STONE
    }

    def at_hand(item: str) -> float:
        return 0 if item in kept or item in scene.stations else made[item]

    has_changed = True
    while has_changed:
        has_changed = False
        for way in scene.possible:
            start = max((min(map(at_hand, scene.narrow(choices))) for choices in way.inputs), default=0)
            end = max(start, walks.get(way.origin or STONE, 0)) + _least_seconds(way, scene)
            for item in way.makes:
                if end < made[item]:
                    made[item], has_changed = end, True
    return max((made[item] for item, count in scene.problem.goal.items() if count > kept[item]), default=0)


def _least_seconds(way: Way, scene: Scene) -> float:
    if way.origin == STONE:
        return 0
    stand = {furnace.block for furnace in scene.problem.furnaces}
    waits = (seconds for block, seconds in way.waits.items() if block in stand or block in scene.reached)
    return min(waits, default=way.step_seconds) + _run_seconds(way, scene)


def _run_seconds(way: Way, scene: Scene) -> float:
    """With the quickest tool that the team could have. Stone may come from a shaft instead."""
    seconds = min(map(way.seconds, [way.tool, *scene.reached.intersection(way.speeds)])) * max(1, way.units)
    return min(seconds, timing.DESCENT_SECONDS) if way.origin == STONE else seconds


def _work(scene: Scene, kept: Counter[str]) -> float:
    """The least work that the goal takes, as a linear programme that leaves out tools, fuel and travel."""
    solver = pywraplp.Solver.CreateSolver("GLOP")
    goal = scene.problem.goal
    balances = {item: solver.Constraint(goal.get(item, 0) - kept[item], math.inf) for item in sorted(scene.reached)}
    for way in (way for ways in scene.ways.values() for way in ways):
        runs = solver.NumVar(0, math.inf, "")
        solver.Objective().SetCoefficient(runs, _run_seconds(way, scene))
        for item, count in way.makes.items():
            balances[item].SetCoefficient(runs, count)
        for choices, cells in way.needs.items():
            filled = solver.Constraint(0, 0)
            filled.SetCoefficient(runs, -cells)
            for item in scene.narrow(choices):
                taken = solver.NumVar(0, math.inf, "")
                filled.SetCoefficient(taken, 1)
                balances[item].SetCoefficient(taken, -1)
    return float(solver.Objective().Value()) if solver.Solve() == solver.OPTIMAL else 0.0
