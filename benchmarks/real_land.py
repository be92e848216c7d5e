"""A goal from seeded dry places in vanilla saves, with monsters on: `python -m benchmarks.real_land ITEM SAVE...`."""

import argparse
import json
import os
import statistics
import subprocess
from concurrent.futures import ThreadPoolExecutor
from itertools import zip_longest
from pathlib import Path

from benchmarks.hive import LIMIT_SECONDS, Trial, play_goal
from benchmarks.swarm import swarm
from minehive._processes.programs import provide
from minehive._servers.world import SourceSave
from minehive_game.words.columns import parse_column


def dry_places(saves: list[Path], count: int, seed: int) -> list[SourceSave]:
    """Each save in turn gives one."""
    programs = provide()

    def places_in(save: Path) -> list[SourceSave]:
        command = [programs.node, Path(__file__).with_name("dry-places.js"), save, str(count), str(seed)]
        found = subprocess.run(command, env=os.environ | programs.node_settings(), capture_output=True, check=True)
        return [SourceSave(save, (x, z)) for x, z in json.loads(found.stdout)]

    return [place for turn in zip_longest(*map(places_in, saves)) for place in turn][:count]


def play(origin: SourceSave, options: argparse.Namespace) -> Trial:
    names = [f"Bot{number + 1}" for number in range(options.bots)]
    with swarm(names, {}, flat=False, origin=origin) as stack:
        for rule in ("doDaylightCycle", "doMobSpawning", "doWeatherCycle"):
            stack.rcon(f"gamerule {rule} true")
        title = "{} at {},{}".format(origin.folder.name, *origin.spawn)
        return play_goal(stack, title, {options.item: 1}, names, shows_steps=options.steps, limit=options.limit)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("item")
    parser.add_argument("saves", nargs="+", type=lambda text: Path(text).resolve())
    parser.add_argument("--places", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1, help="draws the places")
    parser.add_argument("--spawn", type=parse_column, metavar="X,Z", help="only this place, in the first save")
    parser.add_argument("--bots", type=int, default=3)
    parser.add_argument("--limit", type=int, default=LIMIT_SECONDS, help="seconds for each goal")
    parser.add_argument("--at-once", type=int, default=3, help="how many swarms share the machine")
    parser.add_argument("--steps", action="store_true", help="show when each step began, and how long it took")
    options = parser.parse_args()
    named = options.spawn and [SourceSave(options.saves[0], options.spawn)]
    places = named or dry_places(options.saves, options.places, options.seed)
    with ThreadPoolExecutor(options.at_once) as pool:
        trials = list(pool.map(lambda place: play(place, options), places))
    seconds = [trial.seconds if trial.is_met else options.limit for trial in trials]
    met = sum(trial.is_met for trial in trials)
    print(f"{met} of {len(trials)} met, median {statistics.median(seconds):.0f} s, longest {max(seconds):.0f} s")


if __name__ == "__main__":
    main()
