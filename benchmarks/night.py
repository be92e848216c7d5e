"""Ten bots with stone swords and no food through a night, with modes on and off: `python -m benchmarks.night`."""

import argparse
import math
import random
import re
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

from benchmarks.swarm import TickRate, position, swarm
from minehive_runtime.modes.catalogue import MODES
from tests.support.stack import Stack

BOTS = [f"Bot{number}" for number in range(10)]
WAVE_SECONDS = 20
# Per kind: how many are kept around, and how far from a bot each is put.
HERDS = {"zombie": (20, (12, 24)), "cow": (10, (8, 24))}
# Death ends every effect, so the server itself tells who has died. Luck changes nothing here.
MARK = "minecraft:luck"


def ground(stack: Stack, x: int, top: int, z: int) -> int | None:
    """The height of the feet on open, dry ground."""

    def is_block(y: int, block: str) -> bool:
        return "passed" in stack.rcon(f"execute if block {x} {y} {z} {block}")

    y = next((y for y in range(top, top - 24, -1) if not is_block(y, "air")), top)
    return y + 1 if y < top and (is_block(y, "grass_block") or is_block(y, "sand")) else None


def count(stack: Stack, kind: str) -> int:
    found = re.search(r"\d+", stack.rcon(f"execute if entity @e[type={kind}]"))
    return int(found[0]) if found else 0


def summon_near(stack: Stack, kind: str, bot: str, luck: random.Random) -> bool:
    x, y, z = position(stack, bot)
    for _ in range(8):
        angle, distance = luck.uniform(0, math.tau), luck.uniform(*HERDS[kind][1])
        at_x, at_z = round(x + distance * math.cos(angle)), round(z + distance * math.sin(angle))
        if (at_y := ground(stack, at_x, round(y) + 12, at_z)) is not None:
            return "Summoned" in stack.rcon(f"summon {kind} {at_x} {at_y} {at_z}")
    return False


def play(stack: Stack, minutes: float, seed: int) -> str:
    luck = random.Random(seed)
    for command in ("difficulty normal", "time set midnight", "give @a stone_sword", f"effect give @a {MARK} infinite"):
        stack.rcon(command)
    deaths, summoned, rate = Counter[str](), Counter[str](), TickRate(stack)
    began = time.monotonic()
    for wave in range(round(minutes * 60 / WAVE_SECONDS)):
        for kind, (most, _) in HERDS.items():
            for bot in luck.sample(BOTS, max(0, min(len(BOTS), most - count(stack, kind)))):
                summoned[kind] += summon_near(stack, kind, bot, luck)
        time.sleep(max(0, began + (wave + 1) * WAVE_SECONDS - time.monotonic()))
        deaths.update(bot for bot in BOTS if "Removed" not in stack.rcon(f"effect clear {bot} {MARK}"))
        stack.rcon(f"effect give @a {MARK} infinite")

    runs = Counter[str]()
    for bot in BOTS:
        modes = stack.api.post(f"/v1/agents/{bot}/commands", json={"text": "!modes"}).json()["data"]["modes"]
        runs += Counter({name: mode["runs"] for name, mode in modes.items()})
    agents = stack.api.get("/v1/agents").json()
    return (
        f"{len(BOTS) - len(deaths)} of {len(BOTS)} never died, {deaths.total()} deaths seen; "
        f"{summoned['zombie']} zombies and {summoned['cow']} cows came, {count(stack, 'zombie')} zombies are left; "
        f"{rate}\n  health at the end: {sorted(round(agent['health']) for agent in agents)}, "
        f"food: {sorted(round(agent['food']) for agent in agents)}\n  runs of modes: {dict(runs)}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--flat", action="store_true", help="instead of hills")
    options = parser.parse_args()
    arms = {"Modes on": {}, "Modes off": {mode.name: False for mode in MODES}}
    with ExitStack() as stacks, ThreadPoolExecutor() as pool:
        worlds = [
            stacks.enter_context(swarm(BOTS, {"modes": modes}, flat=options.flat, seed=options.seed))
            for modes in arms.values()
        ]
        reports = pool.map(lambda world: play(world, options.minutes, options.seed), worlds)
        for arm, report in zip(arms, reports, strict=True):
            print(f"{arm}: {report}", flush=True)


if __name__ == "__main__":
    main()
