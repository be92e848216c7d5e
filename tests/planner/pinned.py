"""The answers to a few seeded problems, as text. `python -m tests.planner.pinned` writes them down anew."""

import random
from pathlib import Path

from minehive_game.data import load
from minehive_planner.problem import Impossible
from minehive_planner.solve import plan
from minehive_proto.basics import Position, describe_items
from tests.planner.scenes import any_problem, kitchen, landscape, problem

GAME = load("1.21.4")
PINNED = Path(__file__).with_suffix(".txt")


def problems():
    woods = landscape(random.Random(0))
    yield from (any_problem(random.Random(seed), GAME) for seed in range(1000, 1016))
    yield problem({"cobblestone": 32, "torch": 16, "iron_pickaxe": 1}, *[{}] * 4, deposits=woods)
    yield problem({"cake": 1, "white_wool": 2}, {"bucket": 3, "shears": 1}, {"egg": 1}, **kitchen(random.Random(0)))
    yield problem({"iron_block": 1}, {"iron_nugget": 72, "iron_ingot": 1}, deposits=woods)
    yield problem({"diamond_pickaxe": 1, "cooked_beef": 1}, {})


def lines_of(answer):
    if isinstance(answer, Impossible):
        yield f"{answer.reason} Look for: {' '.join(answer.blocks + answer.animals)}"
        return
    yield f"{answer.estimate_seconds} s, at least {answer.lower_bound_seconds} s"
    for step in answer.steps:
        gains, spends = (describe_items(items) if items else "nothing" for items in (step.work.gains, step.work.spends))
        places = "".join(f" at {value}" for _, value in step.work if isinstance(value, Position))
        yield f"{step.number}. {step.bot} after {step.after}: {gains} for {spends}{places}, {step.estimate_seconds} s"


def answers():
    return "\n".join(f"# {task.goal}\n" + "\n".join(lines_of(plan(task, GAME))) + "\n" for task in problems())


if __name__ == "__main__":
    PINNED.write_text(answers())
