"""The planner's own estimates for teams of several sizes, and the CPU time that planning takes.

    python -m benchmarks.planning [SEEDS]

No server runs: the scenes are made up, and the times to finish are those of minehive_planner/timing.py.
"""

import random
import sys
import time
from statistics import median

from minehive_game.data import load
from minehive_game.words.goals import parse_goal
from minehive_planner.catalogue import useful_blocks
from minehive_planner.problem import ALL_LOADS, Plan
from minehive_planner.solve import plan
from tests.planner.scenes import at, kitchen, land_of_plenty, landscape, many_kinds, problem

GAME = load("1.21.4")
TWENTY_KINDS = parse_goal(
    "128 cobblestone, 32 torch, 2 iron_pickaxe, 2 stone_axe, 2 furnace, 4 chest, 12 ladder, 1 bucket, 1 shears, "
    "16 stone, 8 charcoal, 3 oak_door, 1 flint, 4 bowl, 6 bread, 4 cooked_beef, 8 baked_potato, 4 sugar, 2 leather, "
    "1 white_bed",
    GAME,
)
CASES = [
    ("128 cobblestone, 64 torch, 4 iron_pickaxe", {"cobblestone": 128, "torch": 64, "iron_pickaxe": 4}, (1, 2, 4, 8)),
    ("1 iron_pickaxe", {"iron_pickaxe": 1}, (1, 4)),
    ("20 kinds", TWENTY_KINDS, (1, 8, 50)),
]


def measure(goal, bots, seed):
    rng = random.Random(seed)
    farm = kitchen(rng)
    deposits = [*landscape(rng), *landscape(rng), *farm["deposits"]]
    task = problem(goal, *[{}] * bots, deposits=deposits, herds=farm["herds"])
    start = time.process_time()
    found = plan(task, GAME)
    if not isinstance(found, Plan):
        sys.exit(found.reason)
    return found.estimate_seconds, found.lower_bound_seconds, time.process_time() - start


def measure_order(kinds, bots, seed):
    """A large order, planned to its end on land that has 12 sites of everything."""
    rng = random.Random(seed)
    land = land_of_plenty(rng, GAME)
    task = problem(many_kinds(rng, GAME, kinds, land), *[{}] * bots, chest=at(0, -5), loads=ALL_LOADS, **land)
    start = time.process_time()
    useful_blocks(task.goal, GAME)
    in_broker = time.process_time() - start
    found = plan(task, GAME)
    return kinds - len(found.rest), time.process_time() - start, in_broker


def main(seeds):
    print("| Goal | Bots | Estimate | Speed-up | Lower bound | CPU, median | CPU, most |\n" + "|---" * 7 + "|")
    for name, goal, teams in CASES:
        alone = None
        for bots in teams:
            estimates, bounds, cpu = zip(*(measure(goal, bots, seed) for seed in range(seeds)), strict=True)
            alone = alone or median(estimates)
            times = f"{median(estimates):.0f} s | {alone / median(estimates):.2f} | {median(bounds):.0f} s"
            print(f"| {name} | {bots} | {times} | {median(cpu):.2f} s | {max(cpu):.2f} s |", flush=True)
    print(
        "\n| Order | Bots | Kinds planned, least | CPU, median | CPU, most | Of that in the broker |\n"
        + "|---" * 6
        + "|"
    )
    for bots in (8, 50):
        kinds, cpu, in_broker = zip(*(measure_order(400, bots, seed) for seed in range(seeds)), strict=True)
        times = f"{median(cpu):.1f} s | {max(cpu):.1f} s | {max(in_broker):.2f} s"
        print(f"| 400 kinds | {bots} | {min(kinds)} | {times} |", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 3)
