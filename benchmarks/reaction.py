"""From a hit to the first control change, with ten walking bots: `python -m benchmarks.reaction`."""

import argparse
import itertools
import json
import math
import random
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event

from benchmarks.swarm import TickRate, position, swarm
from tests.support.game import GROUND
from tests.support.stack import Stack

BOTS = [f"Bot{number}" for number in range(10)]
LANE_BLOCKS = 100
HIT_SECONDS = 0.25
MINDCRAFT_MS = 300


def pace(stack: Stack, bot: str, lane: int, ended: Event) -> None:
    for x in itertools.cycle((LANE_BLOCKS, 0)):
        if ended.is_set():
            return
        stack.api.post(f"/v1/agents/{bot}/commands", json={"text": f"!goToCoordinates({x}, {GROUND}, {3 * lane}, 2)"})


def hit(stack: Stack, bot: str, luck: random.Random) -> float:
    """The attacker is a pig, which no mode minds before it strikes. Returns when the console was told."""
    x, y, z = position(stack, bot)
    stack.rcon(f"summon pig {x} {y} {z + 1.5} {{NoAI:1b,Age:-24000,Tags:[attacker]}}")
    time.sleep(luck.uniform(0.3, 0.7) * HIT_SECONDS)
    told_at = time.monotonic()
    stack.rcon(f"damage {bot} 1 mob_attack by @e[tag=attacker,x={x},y={y},z={z + 1.5},sort=nearest,limit=1]")
    time.sleep(HIT_SECONDS / 2)
    stack.rcon("kill @e[tag=attacker]")
    return told_at


def describe(title: str, seconds: list[float]) -> float:
    ranked = sorted(1000 * value for value in seconds)
    p50, p99 = (ranked[math.ceil(share * len(ranked)) - 1] for share in (0.5, 0.99))
    print(f"{title}: p50 {p50:.1f} ms, p99 {p99:.1f} ms, slowest {ranked[-1]:.1f} ms")
    return p99


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hits", type=int, default=500)
    hits = parser.parse_args().hits
    probe = json.dumps(str(Path(__file__).with_name("reaction-probe.js").resolve()))
    luck, ended = random.Random(1), Event()
    with (
        tempfile.NamedTemporaryFile("r") as log,
        swarm(BOTS, {}, flat=True, NODE_OPTIONS=f"--require {probe}", REACTION_LOG=log.name) as stack,
        ThreadPoolExecutor(len(BOTS)) as pool,
    ):
        for effect in ("regeneration infinite 3", "saturation infinite"):
            stack.rcon(f"effect give @a {effect}")
        for lane, bot in enumerate(BOTS):
            pool.submit(pace, stack, bot, lane, ended)
        try:
            time.sleep(3)
            rate = TickRate(stack)
            told = [(bot, hit(stack, bot, luck)) for bot in itertools.islice(itertools.cycle(BOTS), hits)]
            ticks = str(rate)
        finally:
            ended.set()
            for bot in BOTS:
                stack.api.post(f"/v1/agents/{bot}/commands", json={"text": "!moveAway(0)"})
        records = [json.loads(line) for line in log]

    # Both processes read the machine's monotonic clock. A hit that got no answer counts as endless.
    ends = [record["control"] or math.inf for record in records]
    orders = [max(at for bot, at in told if bot == record["name"] and at < record["packet"]) for record in records]
    print(f"{len(records)} of {hits} hits found the bot walking, {ends.count(math.inf)} got no answer; {ticks}")
    describe("From reading the packet", [end - record["packet"] for end, record in zip(ends, records, strict=True)])
    p99 = describe("From before the server sent it", [end - at for end, at in zip(ends, orders, strict=True)])
    print(f"That p99 is {p99 / 50:.2f} of a tick, and {p99 / MINDCRAFT_MS:.2f} of Mindcraft's {MINDCRAFT_MS} ms period")


if __name__ == "__main__":
    main()
