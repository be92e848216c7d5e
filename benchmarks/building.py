"""How long teams of several sizes take over one generated house, when each bot starts with whole kinds of block.

python -m benchmarks.building [--bots 1 2 4] [--storeys 3] [--seed 1]
"""

import argparse
import time

from benchmarks.swarm import TickRate, swarm
from minehive_game.buildings.cells import materials
from minehive_game.buildings.formats.minecollab import read_minecollab
from minehive_game.data import load
from minehive_proto.world.blueprints import MineCollabBlueprint
from tests.cli.user import eventually
from tests.support.game import GROUND
from tests.support.houses import house


def measure(bots: int, storeys: int, seed: int) -> str:
    names = [f"Builder{number}" for number in range(bots)]
    blueprint = house(seed, (8, GROUND, 8), width=13, depth=11, storeys=storeys)
    items = materials(read_minecollab(MineCollabBlueprint.model_validate(blueprint)), load("1.21.4"))
    with swarm(names, {}, flat=True) as stack:
        stack.start("coop")
        eventually(lambda: stack.api.get("/v1/hive").is_success)
        for name in names:
            stack.rcon(f"give {name} diamond_shovel 1")
        for number, (item, count) in enumerate(items.items()):
            stack.rcon(f"give {names[number % bots]} {item} {count}")
        rate = TickRate(stack)
        goal = stack.api.post("/v1/goals", json={"blueprint": blueprint}).raise_for_status().json()
        while goal["status"] in ("queued", "running"):
            time.sleep(1)
            goal = stack.api.get(f"/v1/goals/{goal['id']}").json()
        laid = f"{sum(goal['achieved'].values())} of {sum(items.values())} blocks"
        return f"{bots} bots: {goal['status']}, {laid} in {goal['seconds']:.0f} s, at {rate}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bots", type=int, nargs="+", default=[1, 2, 4])
    parser.add_argument("--storeys", type=int, default=3, choices=range(1, 5))
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    for size in arguments.bots:
        print(measure(size, arguments.storeys, arguments.seed), flush=True)
