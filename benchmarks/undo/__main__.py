"""A hut goes into a hillside of a vanilla save and is undone, and the server's save is compared with what it was:
`python -m benchmarks.undo SAVE [--spawn X,Z]`."""

import argparse
import json
import math
import os
import subprocess
import tempfile
import time
from collections import Counter
from itertools import product
from pathlib import Path

from benchmarks.swarm import TickRate, position, swarm
from benchmarks.tidiness.__main__ import copy_save
from minehive._servers.world import SourceSave
from minehive_game.spots import Spot, spots_in
from minehive_game.words.columns import parse_column
from tests.support.stack import Stack

HUT_SIDE = 5
# From its lowest ground to its highest.
SLOPE = 3
SEARCH_BLOCKS = 32
MARGIN = 6
GROUND = ("grass_block", "dirt", "coarse_dirt", "stone", "sand", "gravel")

Blocks = dict[Spot, str]


def saved_blocks(stack: Stack, folder: Path, corner: Spot, size: Spot) -> Blocks:
    with tempfile.TemporaryDirectory() as scratch:
        copy = copy_save(folder, Path(scratch, "copy"))
        far = (start + length - 1 for start, length in zip(corner, size, strict=True))
        command = [stack.programs.node, Path(__file__).with_name("blocks.js"), copy, *map(str, (*corner, *far))]
        env = os.environ | stack.programs.node_settings()
        names = json.loads(subprocess.run(command, env=env, stdout=subprocess.PIPE, check=True).stdout)
    return dict(zip(spots_in(corner, size), names, strict=True))


def hillside(land: Blocks, near: Spot) -> Spot:
    """The nearest dry place with no tree that rises by SLOPE under a hut. The hut stands on its lowest ground."""
    tops = {(x, z): y for (x, y, z), name in land.items() if name in GROUND}
    barred = {
        (x, z) for (x, y, z), name in land.items() if name.endswith(("_log", "water")) and y > tops.get((x, z), 0)
    }
    for west, north in sorted(tops, key=lambda column: math.dist(column, near[::2])):
        columns = list(product(range(west, west + HUT_SIDE), range(north, north + HUT_SIDE)))
        heights = [tops.get(column, -999) for column in columns]
        if max(heights) - min(heights) == SLOPE and barred.isdisjoint(columns):
            return west, min(heights) + 1, north
    raise SystemExit("There is no hillside near that place. Give another with --spawn.")


def play(stack: Stack, **goal: object) -> dict[str, object]:
    shown = stack.api.post("/v1/goals", json=goal).raise_for_status().json()
    while shown["status"] in ("queued", "running"):
        time.sleep(2)
        shown = stack.api.get(f"/v1/goals/{shown['id']}").json()
    print(
        f"{goal}: {shown['status']} after {shown['seconds']:.0f} s. {shown['reason']}", *shown["departures"], flush=True
    )
    return shown


def differences(before: Blocks, after: Blocks) -> dict[Spot, str]:
    return {spot: f"{name} -> {after[spot]}" for spot, name in before.items() if after[spot] != name}


def trial(stack: Stack, folder: Path, names: list[str]) -> None:
    x, y, z = map(math.floor, position(stack, names[0]))
    side = 2 * SEARCH_BLOCKS
    land = saved_blocks(stack, folder, (x - SEARCH_BLOCKS, y - 16, z - SEARCH_BLOCKS), (side, 40, side))
    west, bottom, north = hillside(land, (x, y, z))
    box = (west - MARGIN, bottom - MARGIN, north - MARGIN), (HUT_SIDE + 2 * MARGIN,) * 3
    before, rate = saved_blocks(stack, folder, *box), TickRate(stack)
    # With its materials at hand, the hut's goal fells no tree: an undo takes back the building, not the gathering.
    for name in names:
        stack.rcon(f"give {name} oak_planks 40")
    stack.rcon(f"give {names[0]} oak_door")
    hut = play(stack, text=f"a hut with a door at {west} {bottom} {north}", agents=names)
    built = differences(before, saved_blocks(stack, folder, *box))
    play(stack, undo=hut["id"], agents=names)
    left = differences(before, saved_blocks(stack, folder, *box))
    print(
        f"The hut changed {len(built)} of {len(before)} cells, and {len(built.keys() - left.keys())} of those are "
        f"as they were. Different now: {dict(Counter(left.values()))}, "
        f"of which {len(left.keys() - built.keys())} only since the undo; {rate}.",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("save", type=Path)
    parser.add_argument("--spawn", type=parse_column, metavar="X,Z")
    parser.add_argument("--bots", type=int, default=2)
    parser.add_argument("--modes", nargs="+", default=["survival", "creative"], choices=["survival", "creative"])
    options = parser.parse_args()
    names, origin = [f"Bot{n + 1}" for n in range(options.bots)], SourceSave(options.save.resolve(), options.spawn)
    for mode in options.modes:
        with (
            tempfile.TemporaryDirectory() as folder,
            swarm(names, {}, flat=False, origin=origin, saved_in=Path(folder)) as stack,
        ):
            stack.start("coop")
            stack.wait_until_ready("/v1/hive")
            for name in names:
                stack.rcon(f"gamemode {mode} {name}")
            print(f"In {mode}:", flush=True)
            trial(stack, Path(folder), names)


if __name__ == "__main__":
    main()
