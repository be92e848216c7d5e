"""A bow with arrows, a cake and blaze rods, from empty hands among monsters: `python -m benchmarks.feats SAVE...`.

All runs share one world and its clock. Each has a copy of a save to itself, and starts at a seeded place in that.
"""

import argparse
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path
from string import ascii_uppercase
from threading import Thread

from benchmarks.any_item import let_nature_run
from benchmarks.hive import Trial, see_through
from benchmarks.nether import tell_deaths
from benchmarks.real_land import dry_places
from benchmarks.swarm import TickRate, swarm
from minehive._servers.world import SourceSave
from tests.cli.user import eventually
from tests.support.game import Game
from tests.support.stack import Stack

FEATS = {"rods": {"blaze_rod": 4}, "bow": {"bow": 1, "arrow": 16}, "cake": {"cake": 1}}
# First surveys are the dearest, so the teams do not all begin at once.
STAGGER_SECONDS = 10
HIGHEST_LAND = 200
# Even in the Nether, no team then makes use of what another has seen.
REGIONS_APART, REGION_BLOCKS = 32, 512


def lay_out(save: Path, folder: Path, regions_east: int) -> None:
    """Links the save's land into the folder, further east."""
    for file in save.glob("*/r.*.mca"):
        _, x, z, _ = file.name.split(".")
        (folder / file.parent.name).mkdir(exist_ok=True)
        (folder / file.parent.name / f"r.{int(x) + regions_east}.{z}.mca").symlink_to(file)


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
    for name in names:
        stack.api.delete(f"/v1/agents/{name}")
    return Trial(len(names), is_met, goal["seconds"])


def play_all(runs: list[tuple[str, SourceSave]], folder: Path, options: argparse.Namespace) -> list[Trial]:
    for number, (_, place) in enumerate(runs):
        lay_out(place.folder, folder, number * REGIONS_APART)
    with swarm([], {}, flat=False, seed=options.seed, origin=SourceSave(folder, runs[0][1].spawn)) as stack:
        stack.start("coop")
        for command in (f"difficulty {options.difficulty}", "time set 0"):
            stack.rcon(command)
        let_nature_run(stack)
        Thread(target=tell_deaths, args=[stack], daemon=True).start()

        def play_run(number: int) -> Trial:
            time.sleep(STAGGER_SECONDS * min(number, options.at_once))
            feat, (save, (x, z)) = runs[number][0], (runs[number][1].folder, runs[number][1].spawn)
            team = feat.title() + ascii_uppercase[number]
            names = [f"{team}{bot + 1}" for bot in range(options.party if feat == "rods" else options.bots)]
            send(stack, names, x + number * REGIONS_APART * REGION_BLOCKS, z)
            return play(stack, f"{team} on {save.name} at {x},{z}", FEATS[feat], names, options)

        with ThreadPoolExecutor(options.at_once) as pool:
            return list(pool.map(play_run, range(len(runs))))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("saves", nargs="+", type=lambda text: Path(text).resolve(), help="each in turn gives a place")
    parser.add_argument("--feats", nargs="+", choices=FEATS, default=list(FEATS))
    parser.add_argument("--runs", type=int, default=5, help="of each feat")
    parser.add_argument("--at-once", type=int, default=15, help="runs; a later one may begin by night")
    parser.add_argument("--bots", type=int, default=2, help="for the bow and the cake")
    parser.add_argument("--party", type=int, default=2, help="bots for the rods")
    parser.add_argument("--seed", type=int, default=1, help="draws the places and the Nether")
    parser.add_argument("--difficulty", default="normal")
    parser.add_argument("--limit", type=int, default=3600, help="seconds for each goal")
    parser.add_argument("--steps", action="store_true", help="show when each step began, and how long it took")
    options = parser.parse_args()
    feats = [feat for feat, _ in product(options.feats, range(options.runs))]
    runs = list(zip(feats, dry_places(options.saves, len(feats), options.seed), strict=True))
    with tempfile.TemporaryDirectory() as folder:
        trials = play_all(runs, Path(folder), options)
    for feat in options.feats:
        met = [trial.is_met for each, trial in zip(feats, trials, strict=True) if each == feat]
        print(f"{feat}: {sum(met)} of {len(met)} met")


if __name__ == "__main__":
    main()
