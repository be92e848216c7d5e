"""A bow with arrows, a cake and blaze rods, from empty hands among monsters: `python -m benchmarks.feats SAVE...`.

Each round is one world, in which a team of its own plays each feat, from a seeded place of its own.
"""

import argparse
import random
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice
from pathlib import Path
from string import ascii_uppercase
from threading import Thread

from benchmarks.any_item import let_nature_run
from benchmarks.hive import Trial, see_through
from benchmarks.nether import tell_deaths
from benchmarks.real_land import dry_places
from benchmarks.swarm import TickRate, swarm
from tests.cli.user import eventually
from tests.support.game import Game
from tests.support.stack import Stack

FEATS = {"rods": {"blaze_rod": 4}, "bow": {"bow": 1, "arrow": 16}, "cake": {"cake": 1}}
BOTS = {"rods": 4, "bow": 2, "cake": 2}
# First surveys are the dearest, so the teams do not all begin at once.
STAGGER_SECONDS = 20
HIGHEST_LAND = 200


def send(stack: Stack, names: list[str], x: int, z: int) -> None:
    """New bots, with nothing."""
    for name in names:
        eventually(lambda name=name: stack.api.post("/v1/agents", json={"name": name}).is_success)
    eventually(lambda: all(stack.api.get(f"/v1/agents/{name}").json()["state"] == "online" for name in names))
    stack.rcon(f"forceload add {x} {z}")
    y = next(y for y in range(HIGHEST_LAND, 0, -1) if "passed" not in stack.rcon(f"execute if block {x} {y} {z} air"))
    for name in names:
        stack.rcon(f"tp {name} {x} {y + 1} {z}")
        stack.rcon(f"spawnpoint {name} {x} {y + 1} {z}")
        stack.rcon(f"clear {name}")
    stack.rcon(f"forceload remove {x} {z}")


def play(stack: Stack, title: str, items: dict[str, int], names: list[str], options: argparse.Namespace) -> Trial:
    """It is met if the server shows one bot holding the items in the overworld."""
    game, rate = Game(stack), TickRate(stack)
    body = {"items": items, "agents": names, "timeout_seconds": options.limit}
    goal = see_through(game, body, 3, shows_steps=options.steps)
    at_home = (name for name in names if "overworld" in game.rcon(f"data get entity {name} Dimension"))
    is_met = any(all(game.count(name, item) >= n for item, n in items.items()) for name in at_home)
    verdict = "met" if is_met else "NOT MET"
    print(f"{title}: {verdict} after {goal['seconds']:.0f} s, {rate}. {goal['reason']}", flush=True)
    for name in names:  # idle bots would only hunt the others' herds
        stack.api.delete(f"/v1/agents/{name}")
    return Trial(len(names), is_met, goal["seconds"])


def play_round(save: Path, seed: int, options: argparse.Namespace) -> dict[str, list[Trial]]:
    drawn = dry_places([save], len(FEATS) * options.repeats, seed)
    places = {feat: drawn[number :: len(FEATS)] for number, feat in enumerate(FEATS)}
    del places["rods"][1:]  # a second team would find a portal standing
    with swarm([], {}, flat=False, seed=seed, origin=drawn[0]) as stack:
        stack.start("coop")
        for command in (f"difficulty {options.difficulty}", "time set 0"):
            stack.rcon(command)
        let_nature_run(stack)
        Thread(target=tell_deaths, args=[stack], daemon=True).start()

        def play_feat(feat: str) -> list[Trial]:
            time.sleep(STAGGER_SECONDS * options.feats.index(feat))
            trials = []
            for letter, place in zip(ascii_uppercase, places[feat], strict=False):
                names = [f"{feat.title()}{letter}{number + 1}" for number in range(BOTS[feat])]
                send(stack, names, *place.spawn)
                title = "{} on {} at {},{}".format(feat, save.name, *place.spawn)
                trials.append(play(stack, title, FEATS[feat], names, options))
            return trials

        with ThreadPoolExecutor() as pool:
            return dict(zip(options.feats, pool.map(play_feat, options.feats), strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("saves", nargs="+", type=lambda text: Path(text).resolve(), help="each in turn has a round")
    parser.add_argument("--feats", nargs="+", choices=FEATS, default=list(FEATS))
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--repeats", type=int, default=1, help="teams that play the bow and the cake in each round")
    parser.add_argument("--seed", type=int, default=1, help="draws the places, and the Nether of a save that has none")
    parser.add_argument("--difficulty", default="normal")
    parser.add_argument("--limit", type=int, default=3600, help="seconds for each goal")
    parser.add_argument("--steps", action="store_true", help="show when each step began, and how long it took")
    options = parser.parse_args()
    luck, trials = random.Random(options.seed), defaultdict[str, list[Trial]](list)
    for save in islice(cycle(options.saves), options.rounds):
        for feat, played in play_round(save, luck.randrange(10**6), options).items():
            trials[feat] += played
    for feat, played in trials.items():
        print(f"{feat}: {sum(trial.is_met for trial in played)} of {len(played)} met")


if __name__ == "__main__":
    main()
