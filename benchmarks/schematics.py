"""Schematics built in creative on flat land, judged block by block: `python -m benchmarks.schematics FILE...`."""

import argparse
import base64
import time
from collections import Counter
from pathlib import Path

from benchmarks.swarm import TickRate, swarm
from minehive_game.block_states import binding_properties
from minehive_game.buildings.formats.schematics.fitting import with_current_names
from minehive_game.buildings.formats.schematics.reading import read_schematic
from minehive_game.data import load
from minehive_game.spots import Spot
from minehive_proto.world.block_states import AIR, BlockState
from tests.cli.user import eventually
from tests.support.game import GROUND
from tests.support.stack import Stack

GAME = load("1.21.4")
APART = 200


def stands(stack: Stack, spot: Spot, state: BlockState) -> bool:
    """With each property of the file that this game has, and does not work out itself."""
    known = GAME.blocks[state.name].properties if state.name in GAME.blocks else {}
    wanted = BlockState(state.name, {key: value for key, value in binding_properties(state).items() if key in known})
    return "passed" in stack.rcon("execute if block {} {} {} {}".format(*spot, wanted))


def build(stack: Stack, file: Path, west: int, names: list[str]) -> str:
    for number, name in enumerate(names):
        stack.rcon(f"tp {name} {west + 2 * number} {GROUND} -3")
    time.sleep(3)
    content, rate = file.read_bytes(), TickRate(stack)
    body = {"schematic": base64.b64encode(content).decode(), "corner": {"x": west, "y": GROUND, "z": 0}}
    goal = stack.api.post("/v1/goals", json=body).raise_for_status().json()
    while goal["status"] in ("queued", "running"):
        time.sleep(3)
        goal = stack.api.get(f"/v1/goals/{goal['id']}").json()
    took = f"{goal['status']} after {goal['seconds']:.0f} s, at {rate}"
    cells = with_current_names(read_schematic(content), GAME)
    wrong = {(x, y, z): s for (x, y, z), s in cells.items() if not stands(stack, (west + x, GROUND + y, z), s)}
    kinds = Counter(state.name for state in wrong.values())
    blocks, strays = sum(state != AIR for state in cells.values()), kinds.pop("air", 0)
    right = blocks - kinds.total()
    some = [f"{state} at {spot}" for spot, state in wrong.items()][:8]
    return (
        f"{file.name}: {right} of {blocks} states right ({right / blocks:.1%}), {strays} stray blocks, {took}, "
        f"{60 * right / goal['seconds']:.0f} blocks a minute. Wrong: {dict(kinds)}, such as {some}. {goal['reason']}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--bots", type=int, default=4)
    options = parser.parse_args()
    names = [f"Builder{number}" for number in range(options.bots)]
    with swarm(names, {}, flat=True) as stack:
        stack.start("coop")
        eventually(lambda: stack.api.get("/v1/hive").is_success)
        for name in names:
            stack.rcon(f"gamemode creative {name}")
        for number, file in enumerate(options.files):
            print(build(stack, file, number * APART, names), flush=True)


if __name__ == "__main__":
    main()
