"""Goals from empty hands, by teams of several sizes: `python -m benchmarks.hive pickaxe|diamond|scaling|kick`."""

import argparse
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

from benchmarks.swarm import TickRate, swarm
from minehive_proto.hive.time_spent import TimeSpent
from tests.cli.user import eventually
from tests.support.game import Game
from tests.support.stack import Stack

GOALS = {
    "pickaxe": {"iron_pickaxe": 1},
    "kick": {"iron_pickaxe": 1},
    "diamond": {"diamond_pickaxe": 1},
    "scaling": {"cobblestone": 128, "torch": 64, "iron_pickaxe": 4},
}
LIMIT_SECONDS = 1200


@dataclass(frozen=True)
class Trial:
    bots: int
    is_met: bool
    seconds: float


def play(case: str, bots: int, seed: int, *, shows_steps: bool) -> Trial:
    names = [f"Bot{number + 1}" for number in range(bots)]
    with swarm(names, {}, flat=False, seed=seed) as stack:
        return play_goal(stack, f"seed {seed}", GOALS[case], names, shows_steps=shows_steps, kicks=case == "kick")


def play_goal(
    stack: Stack,
    title: str,
    items: dict[str, int],
    names: list[str],
    *,
    shows_steps: bool,
    kicks: bool = False,
    limit: int = LIMIT_SECONDS,
) -> Trial:
    """It is met if the server shows one bot holding the items."""
    bots = len(names)
    stack.start("coop")
    game, rate = Game(stack), TickRate(stack)
    body = {"items": items, "timeout_seconds": limit}
    goal = eventually(lambda: (answer := stack.api.post("/v1/goals", json=body)).is_success and answer.json())
    lines: list[str] = []
    statuses: dict[str, tuple[str, float]] = {}
    halfway = None
    while goal["status"] in ("queued", "running"):
        time.sleep(0.5 if shows_steps else 2)
        goal = game.goal(goal)
        lines += _news(goal, statuses)
        halfway = halfway or (goal["estimate_seconds"] or 0) / 2
        if kicks and len(names) == bots and halfway and goal["seconds"] > halfway:
            lines.append(f"{goal['seconds']:6.1f} {_kick_the_busiest(game, goal, names)} is kicked for good")
    is_met = any(all(game.count(name, item) >= n for item, n in items.items()) for name in names)
    kicked = ", one kicked" if len(names) < bots else ""
    lines.append(
        f"{title}, {bots} bots{kicked}: {'met' if is_met else 'NOT MET'} after {goal['seconds']:.0f} s, "
        f"{goal['plan']['revision']} plans, {rate}. {goal['reason']} "
        f"Time: {TimeSpent.sum_of([TimeSpent(**each) for each in goal['time'].values()]).describe()}."
    )
    print("\n".join(lines if shows_steps else lines[-1:]), flush=True)
    return Trial(bots, is_met, goal["seconds"])


def see_through(game: Game, body: dict[str, Any], poll_seconds: float, *, shows_steps: bool) -> dict[str, Any]:
    """Posts the goal, and returns it once it has ended."""
    goal = eventually(lambda: (answer := game.api.post("/v1/goals", json=body)).is_success and answer.json())
    statuses: dict[str, tuple[str, float]] = {}
    while goal["status"] in ("queued", "running"):
        time.sleep(poll_seconds)
        goal = game.goal(goal)
        if shows_steps and (lines := _news(goal, statuses)):
            print("\n".join(lines), flush=True)
    return goal


def _news(goal: dict[str, Any], statuses: dict[str, tuple[str, float]]) -> list[str]:
    """A line for each step that has ended since the last look."""
    lines = []
    now = goal["seconds"]
    for step in goal["plan"]["steps"]:
        before, since = statuses.get(step["id"], ("waiting", now))
        if step["status"] != before:
            statuses[step["id"]] = step["status"], now
            if step["status"] != "running":
                trouble = "" if step["status"] == "done" else f"{step['status']}: {step['reason']}"
                lines.append(f"{since:6.1f} +{now - since:5.1f} {step['bot']} {step['text']} {trouble}")
    return lines


def _kick_the_busiest(game: Game, goal: dict[str, Any], names: list[str]) -> str:
    """The one with the most steps ahead of it. It takes with it all that it carries."""
    ahead = [step["bot"] for step in goal["plan"]["steps"] if step["status"] in ("waiting", "running")]
    name = max(names, key=ahead.count)
    game.rcon(f"kick {name}")
    game.api.delete(f"/v1/agents/{name}")
    names.remove(name)
    return name


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("case", choices=GOALS)
    parser.add_argument("--seeds", nargs="+", type=int, help="default: 1 to 5, or 1 to 3 for scaling")
    parser.add_argument("--bots", nargs="+", type=int, help="default: 4, or 1, 4 and 8 for scaling")
    parser.add_argument("--at-once", type=int, default=3, help="how many swarms share the machine")
    parser.add_argument("--steps", action="store_true", help="show when each step began, and how long it took")
    options = parser.parse_args()
    is_scaling = options.case == "scaling"
    sizes = options.bots or ([1, 4, 8] if is_scaling else [4])
    runs = [(bots, seed) for bots in sizes for seed in options.seeds or range(1, 4 if is_scaling else 6)]
    with ThreadPoolExecutor(options.at_once) as pool:
        trials = list(pool.map(lambda run: play(options.case, *run, shows_steps=options.steps), runs))
    medians = {
        bots: statistics.median(t.seconds if t.is_met else LIMIT_SECONDS for t in trials if t.bots == bots)
        for bots in sizes
    }
    for bots, median in medians.items():
        met = [trial.is_met for trial in trials if trial.bots == bots]
        ratio = f", {medians[sizes[0]] / median:.2f} times as fast as {sizes[0]}" if bots != sizes[0] else ""
        print(f"{bots} bots: {sum(met)} of {len(met)} met, median {median:.0f} s{ratio}")


if __name__ == "__main__":
    main()
