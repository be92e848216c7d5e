"""A wall and a load of stone, with a deal and without: `python -m benchmarks.deals`.

Ada has an iron pickaxe and wants a wall of logs. Bob has an iron axe and wants cobblestone. Alone, both work at once,
each by the planner: Ada chops by hand, and Bob first makes a pickaxe. With a deal, Bob offers to build the wall if Ada
mines the stone; bargaining and the hand-over are on the clock. The arms play side by side on the same seeded layout.
"""

import argparse
import math
import statistics
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

from benchmarks.swarm import TickRate
from tests.cli.user import eventually
from tests.support.asking import cell, job_ending, post
from tests.support.game import Game
from tests.support.stack import Stack
from tests.support.stories import build
from tests.support.trading import ending, offer

WALL = [(x, y, 4) for x in range(-4, 4) for y in range(2)]
STONE = 32
TREES = 8
SECONDS = 600


def lay_out(game: Game, seed: int) -> list[str]:
    ada, bob = game.spawn("Ada", "Bob")
    rng = Random(seed)
    spots = [(x, z) for x in range(-18, 19, 6) for z in range(-18, 19, 6) if 9 < math.hypot(x, z) < 20]
    (x, z), *trees = rng.sample(spots, 1 + TREES)
    for spot in trees:
        game.plant_tree(*spot)
    game.give(ada, iron_pickaxe=1)
    game.give(bob, iron_axe=1)
    build(game, ada, ((x - 2, 0, z - 2), (x + 2, 1, z + 2), "stone"))
    build(game, bob)
    return [ada, bob]


def wall(game: Game) -> str:
    return "oak_log from {} {} {} to {} {} {}".format(*cell(game, *WALL[0]), *cell(game, *WALL[-1]))


def alone(game: Game, ada: str, bob: str) -> str:
    logs = game.add_goal(items={"oak_log": len(WALL)}, agents=[ada])
    stone = game.add_goal(items={"cobblestone": STONE}, agents=[bob])
    eventually(lambda: game.goal(logs)["status"] not in ("queued", "running"), SECONDS)
    # The same job that builds in a deal. It takes a request to start it, but Bob has no part in it.
    built = job_ending(game, post(game, bob, ada, "build", wall(game)))
    eventually(lambda: game.goal(stone)["status"] not in ("queued", "running"), SECONDS)
    return f"{built['reason']} {game.goal(stone)['reason']}"


def with_a_deal(game: Game, ada: str, bob: str) -> str:
    deal = ending(game, offer(game, bob, ada, f"build {wall(game)}", f"mine {STONE} stone"), SECONDS)
    return f"{deal['status']} after {len(deal['rounds'])} round(s)"


def timed(arm: Callable[[Game, str, str], str], game: Game, ada: str, bob: str) -> tuple[float, str]:
    """Infinite unless the server shows both jobs done."""
    start = time.monotonic()
    account = arm(game, ada, bob)
    seconds = time.monotonic() - start
    is_done = all(game.has_block(*each, "oak_log") for each in WALL) and game.count(bob, "cobblestone") >= STONE
    return seconds if is_done else math.inf, account


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seeds", type=int, default=3)
    times: dict[str, list[float]] = {"with_a_deal": [], "alone": []}
    seeds = range(1, parser.parse_args().seeds + 1)
    with tempfile.TemporaryDirectory() as folder, Stack(Path(folder)) as stack, ThreadPoolExecutor() as pool:
        stack.start_all()
        for seed in seeds:
            games = {arm: Game(stack) for arm in (with_a_deal, alone)}
            bots = {arm: lay_out(game, seed) for arm, game in games.items()}
            ticks = TickRate(stack)
            runs = {arm.__name__: pool.submit(timed, arm, game, *bots[arm]) for arm, game in games.items()}
            for name, run in runs.items():
                seconds, account = run.result()
                times[name].append(seconds)
                print(f"Seed {seed}, {name}: {seconds:.1f} s ({account}), {ticks}", flush=True)
            games[alone].stop_all()
    dealing, apart = map(statistics.median, times.values())
    print(f"Median: {dealing:.1f} s with a deal, {apart:.1f} s alone, which is {apart / dealing:.2f} times as long")


if __name__ == "__main__":
    main()
