"""Bots do a player's errands in a vanilla save, and the land is compared with the original:
`python -m benchmarks.tidiness SAVE [--spawn X,Z]`."""

import argparse
import itertools
import json
import math
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from benchmarks.lived_in.belongings import words
from benchmarks.swarm import TickRate, position, swarm
from minehive._servers.world import SourceSave
from minehive_game.words.columns import parse_column
from tests.cli.user import eventually
from tests.support.player import Player
from tests.support.stack import Stack

OWNER = "Steve"
GOAL_SECONDS = 300
# For the owner to look at what has come, and to type the next goal.
PAUSE_SECONDS = 10
CAMP_BLOCKS = 16
FAULTS = ("holes", "trunks", "pillars")
ERRANDS = (
    *("18 {log} {chest}", "32 cobblestone {chest}", "1 iron_pickaxe {owner}", "24 sand {chest}", "16 torch {owner}"),
    *("27 {log} {chest}", "1 iron_axe, 1 iron_shovel {chest}", "20 dirt {chest}", "8 glass {chest}"),
)
Scars = dict[str, list[tuple[int, int, int, str]]]


def pitch_camp(stack: Stack, place: list[float]) -> tuple[int, int, int]:
    chest = (math.floor(place[0]), math.floor(place[1]), math.floor(place[2]))
    stack.rcon(f"setblock {words(chest)} chest")
    stack.rcon(f"tp {OWNER} {words((chest[0], chest[1] + 1, chest[2]))}")
    return chest


def run_errands(
    stack: Stack, options: argparse.Namespace, camp: list[float], others: list[list[float]]
) -> Counter[str]:
    """If a creeper takes the chest, the owner moves out of the crater, to the furthest of the `others`."""
    chest = pitch_camp(stack, camp)
    until, endings = time.monotonic() + options.minutes * 60, Counter[str]()
    for errand in itertools.cycle(ERRANDS):
        if (left := until - time.monotonic()) < PAUSE_SECONDS:
            break
        if "passed" not in stack.rcon(f"execute if block {words(chest)} chest"):
            chest = pitch_camp(stack, max(others, key=partial(math.dist, chest)))
        text = errand.format(log=options.log, chest=f"into the chest at {words(chest)}", owner=f"for {OWNER}")
        asked = {"text": text, "timeout_seconds": min(GOAL_SECONDS, int(left))}
        goal = stack.api.post("/v1/goals", json=asked).raise_for_status().json()
        while goal["status"] in ("queued", "running"):
            time.sleep(1)
            # They move blocks of their own accord, and those would pass for the bots' pillars.
            stack.rcon("kill @e[type=enderman]")
            goal = stack.api.get(f"/v1/goals/{goal['id']}").json()
        print(f"{goal['status']} after {goal.get('seconds') or 0:.0f} s: {text}. {goal['reason']}", flush=True)
        endings[goal["status"]] += 1
        time.sleep(PAUSE_SECONDS)
    return endings


def copy_save(folder: Path, copy: Path) -> Path:
    wish = folder / "save-wanted"
    wish.touch()
    eventually(lambda: not wish.exists())
    return shutil.copytree(folder, copy, ignore=shutil.ignore_patterns("*.new"))


def survey(stack: Stack, folder: Path) -> Scars:
    command = [stack.programs.node, Path(__file__).with_name("scars.js"), folder]
    found = subprocess.run(command, env=os.environ | stack.programs.node_settings(), stdout=subprocess.PIPE, check=True)
    return json.loads(found.stdout)


def report(title: str, scars: Scars, camp: list[float]) -> None:
    strays = [(x, y, z, name) for x, y, z, name in scars["stations"] if math.dist((x, y, z), camp) > CAMP_BLOCKS]
    counts = {kind: len(found) for kind, found in scars.items()} | {"stations away from the camp": len(strays)}
    print(f"{title}: {', '.join(f'{count} {kind}' for kind, count in counts.items())}")
    for kind in (*FAULTS, "stations"):
        for *cell, what in scars[kind]:
            print(f"  {kind} at {cell}: {what}")
    sys.stdout.flush()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("save", type=Path)
    parser.add_argument("--spawn", type=parse_column, metavar="X,Z")
    parser.add_argument("--log", default="oak_log", help="of the trees that grow there")
    parser.add_argument("--bots", type=int, default=3)
    parser.add_argument("--minutes", type=float, default=20)
    parser.add_argument("--rest", type=float, nargs="*", default=[1, 2, 3, 4, 6, 8], help="minutes to each check")
    parser.add_argument("--untidy", action="store_true", help="switch tidying off, to see the check fail")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="a new folder in which the world stays")
    options = parser.parse_args()
    names = [f"Bot{number + 1}" for number in range(options.bots)]
    profile: dict[str, object] = {"modes": {"tidying": False}} if options.untidy else {}
    origin = SourceSave(options.save.resolve(), options.spawn)
    with ExitStack() as scope:
        folder = options.keep or Path(scope.enter_context(tempfile.TemporaryDirectory()))
        stack = scope.enter_context(swarm(names, profile, flat=False, origin=origin, saved_in=folder))
        stack.start("coop")
        scope.callback(Player(stack, OWNER).leave)
        stack.wait_until_ready("/v1/hive")  # the last call that a starting broker answers
        # The owner stands still all night.
        for effect in ("resistance", "saturation"):
            stack.rcon(f"effect give {OWNER} {effect} 100000 4")
        for command in (
            "difficulty normal",
            "time set 0",
            "gamerule doDaylightCycle true",
            "gamerule doMobSpawning true",
        ):
            stack.rcon(command)
        rate, camp = TickRate(stack), position(stack, OWNER)
        endings = run_errands(stack, options, camp, [position(stack, name) for name in names])
        ended_at, copies = time.monotonic(), Path(scope.enter_context(tempfile.TemporaryDirectory()))
        for minutes in (0, *options.rest):
            time.sleep(max(0, ended_at + minutes * 60 - time.monotonic()))
            scars = survey(stack, copy_save(folder, copies / str(minutes)))
            report(f"{minutes:g} minutes after the goals", scars, camp)
            if minutes and not any(scars[kind] for kind in FAULTS):
                break
        print(f"Goals: {dict(endings)}; {rate}.")
    sys.exit(any(scars[kind] for kind in FAULTS) or not endings["done"])


if __name__ == "__main__":
    main()
