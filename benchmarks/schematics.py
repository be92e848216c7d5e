"""Schematics built and judged block by block: `python -m benchmarks.schematics FILE...`."""

import argparse
import base64
import time
from collections import Counter
from pathlib import Path
from typing import Any

from benchmarks.hive import see_through
from benchmarks.swarm import TickRate, swarm
from minehive._servers.world import SourceSave
from minehive_game.block_states import binding_properties
from minehive_game.buildings.formats.schematics.fitting import with_current_names
from minehive_game.buildings.formats.schematics.reading import read_schematic
from minehive_game.data import CHEST_SLOTS, load
from minehive_game.spots import Spot
from minehive_game.words.columns import parse_column
from minehive_proto.world.block_states import AIR, BlockState
from tests.cli.user import eventually
from tests.support.game import GROUND, Game
from tests.support.stack import Stack

GAME = load("1.21.4")
APART = 200


def stands(stack: Stack, spot: Spot, state: BlockState) -> bool:
    """With each property of the file that this game has, and does not work out itself."""
    known = GAME.blocks[state.name].properties if state.name in GAME.blocks else {}
    wanted = BlockState(state.name, {key: value for key, value in binding_properties(state).items() if key in known})
    return "passed" in stack.rcon("execute if block {} {} {} {}".format(*spot, wanted))


def stock(stack: Stack, body: dict[str, Any], west: int) -> list[dict[str, int]]:
    """Puts the dry run's materials into a row of chests north of the site."""
    items = stack.api.post("/v1/plans", json=body, timeout=120).raise_for_status().json()["items"]
    sizes = {item: GAME.stack_size(item) for item in items}
    stacks = [
        (item, min(size, items[item] - done)) for item, size in sizes.items() for done in range(0, items[item], size)
    ]
    chests = [{"x": west + 3 * number, "y": GROUND, "z": -6} for number in range(-(-len(stacks) // CHEST_SLOTS))]
    places = ["{x} {y} {z}".format(**chest) for chest in chests]
    for place in places:
        stack.rcon(f"setblock {place} chest")
    for number, (item, count) in enumerate(stacks):
        chest, slot = divmod(number, CHEST_SLOTS)
        stack.rcon(f"item replace block {places[chest]} container.{slot} with {item} {count}")
    return chests


def build(stack: Stack, file: Path, west: int, names: list[str], options: argparse.Namespace) -> str:
    content = file.read_bytes()
    body: dict[str, Any] = {"schematic": base64.b64encode(content).decode(), "timeout_seconds": options.limit}
    if options.save:
        body["stand_ins"] = True
    else:
        body["corner"] = {"x": west, "y": GROUND, "z": 0}
        for number, name in enumerate(names):
            stack.rcon(f"tp {name} {west + 2 * number} {GROUND} -3")
        time.sleep(3)
    if options.chests:
        body["sources"] = stock(stack, body, west)
    rate = TickRate(stack)
    goal = see_through(Game(stack), body, 5, shows_steps=options.steps)
    took = f"{goal['status']} after {goal['seconds']:.0f} s, at {rate}"
    if not (site := goal["site"]):
        return f"{file.name}: {took}. {goal['reason']}"
    schematic = read_schematic(content)
    cells = {(x, y, z): AIR for y, z, x in zip(*schematic.air.nonzero(), strict=True)}
    cells |= with_current_names(schematic, GAME)
    west, bottom, north = (int(site[axis]) for axis in "xyz")
    wrong = {(x, y, z): s for (x, y, z), s in cells.items() if not stands(stack, (west + x, bottom + y, north + z), s)}
    kinds = Counter(state.name for state in wrong.values())
    blocks, strays = sum(state != AIR for state in cells.values()), kinds.pop("air", 0)
    right = blocks - kinds.total()
    some = [f"{state} at {spot}" for spot, state in wrong.items()][:16]
    return (
        f"{file.name}: {right} of {blocks} states right ({right / blocks:.1%}), {strays} stray blocks, {took}, "
        f"{60 * right / goal['seconds']:.0f} blocks a minute. Wrong: {dict(kinds)}, such as {some}. {goal['reason']} "
        f"{' '.join(goal['departures'])}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--bots", type=int, default=4)
    parser.add_argument("--chests", action="store_true", help="in survival, with the materials in chests")
    parser.add_argument("--from", dest="save", type=Path, help="in survival, in this save, from nothing, with monsters")
    parser.add_argument("--spawn", type=parse_column, metavar="X,Z")
    parser.add_argument("--limit", type=int, default=2700, help="seconds for each goal")
    parser.add_argument("--steps", action="store_true", help="show when each step began, and how long it took")
    options = parser.parse_args()
    names = [f"Builder{number}" for number in range(options.bots)]
    origin = options.save and SourceSave(options.save.resolve(), options.spawn)
    with swarm(names, {}, flat=not origin, origin=origin) as stack:
        stack.start("coop")
        eventually(lambda: stack.api.get("/v1/hive").is_success)
        for rule in ("doDaylightCycle", "doMobSpawning", "doWeatherCycle") if origin else ():
            stack.rcon(f"gamerule {rule} true")
        for name in () if origin or options.chests else names:
            stack.rcon(f"gamemode creative {name}")
        for number, file in enumerate(options.files):
            print(build(stack, file, number * APART, names, options), flush=True)


if __name__ == "__main__":
    main()
