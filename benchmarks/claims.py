"""Six bots on three runtimes chop one grove, with claims and without: `python -m benchmarks.claims`."""

import argparse
import json
import math
import random
import tempfile
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from benchmarks.swarm import TickRate
from tests.cli.user import eventually
from tests.support.game import Game
from tests.support.stack import Stack

BOTS = ("Ash", "Birch", "Cedar", "Elm", "Fir", "Hazel")
RUNTIMES = 3
TREES = 12
LOGS_EACH = 6


@dataclass(frozen=True)
class Harvest:
    logs: int
    """In the bots' inventories, by the server's count."""
    seconds: float


@dataclass(frozen=True)
class Sighting:
    """A line of the probe's."""

    kind: str
    bot: str
    block: str
    start: float
    end: float


def chop_grove(stack: Stack, seed: int, profile: dict[str, object] | None = None) -> Harvest:
    """Plant a grove at a fresh site of a flat world, and have six new bots, which leave afterwards, take its logs."""
    game, chance = Game(stack), random.Random(seed)
    bots = game.spawn(*BOTS, profile=profile)
    trees: list[tuple[int, int]] = []
    while len(trees) < TREES:
        tree = chance.randint(0, 20), chance.randint(6, 26)
        if all(math.dist(tree, other) >= 4 for other in trees):
            trees.append(tree)
            game.plant_tree(*tree)
    for bot, x in zip(bots, chance.sample(range(4, 17), len(bots)), strict=True):
        game.put(bot, x, 0, 0)
    started = time.monotonic()
    with ThreadPoolExecutor(len(bots)) as pool:
        list(pool.map(lambda bot: game.command(bot, f'!collectBlocks("oak_log", {LOGS_EACH})'), bots))
    seconds = time.monotonic() - started
    logs = sum(game.count(bot, "oak_log") for bot in bots)
    for bot in bots:
        game.api.delete(f"/v1/agents/{bot}")
    return Harvest(logs, seconds)


def repeated_digs(seen: list[Sighting]) -> int:
    """How often a bot began to dig a log that another had begun."""
    digs = {(each.block, each.bot) for each in seen if each.kind == "dig"}
    return len(digs) - len({block for block, _ in digs})


def shared_targets(seen: list[Sighting]) -> tuple[int, float]:
    """How often a bot set out for a log, or set to work on it, while another was at it, and for how long in all."""
    by_block = defaultdict(list)
    for each in seen:
        if each.kind == "go":
            by_block[each.block].append(each)
    shared: defaultdict[tuple[str, str], float] = defaultdict(float)
    for block, spans in by_block.items():
        order = list(dict.fromkeys(span.bot for span in sorted(spans, key=lambda span: span.start)))
        for span in spans:
            earlier = (other for other in spans if order.index(other.bot) < order.index(span.bot))
            overlap = max((min(span.end, other.end) - max(span.start, other.start) for other in earlier), default=0)
            if overlap > 0:
                shared[block, span.bot] += overlap
    return len(shared), sum(shared.values())


def play_arm(stack: Stack, title: str, seeds: range, *, claims: bool) -> tuple[int, int]:
    log = stack.folder / f"{title}.jsonl"
    probe = json.dumps(str(Path(__file__).with_name("claims-probe.js").resolve()))
    settings = {"MINEHIVE_CLAIMS": str(claims), "MINEHIVE_RUNTIME_CAPACITY": str(len(BOTS) // RUNTIMES)}
    runtimes = [f"{title} {number}" for number in range(RUNTIMES)]
    for name in runtimes:
        stack.start("runtime", name, **settings, NODE_OPTIONS=f"--require {probe}", CLAIMS_LOG=str(log))
    eventually(lambda: len(stack.api.get("/v1/runtimes").json()) == RUNTIMES)
    ticks = TickRate(stack)
    harvests = [chop_grove(stack, seed) for seed in seeds]
    seen = [Sighting(**json.loads(line)) for line in log.read_text().splitlines()]
    digs, (targets, wasted) = repeated_digs(seen), shared_targets(seen)
    print(
        f"{title}: went for the same log {targets} times ({wasted:.1f} s in all), began to dig it {digs} times; "
        f"{sum(each.logs for each in harvests)} of {len(seeds) * len(BOTS) * LOGS_EACH} logs gained; "
        f"{', '.join(f'{each.seconds:.1f}' for each in harvests)} s; {ticks}",
        flush=True,
    )
    for name in runtimes:
        stack.stop(name)
    return targets, digs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=3, help="groves for each arm")
    parser.add_argument("--outage", action="store_true", help="add an arm with claims on and the broker stopped")
    options = parser.parse_args()
    seeds = range(1, options.seeds + 1)
    with tempfile.TemporaryDirectory() as folder, Stack(Path(folder)) as stack:
        stack.start_world()
        stack.start_nats()
        stack.start_postgres()
        stack.start("gateway")
        stack.start("coop")
        stack.wait_until_ready("/v1/claims")
        on = play_arm(stack, "Claims on", seeds, claims=True)
        off = play_arm(stack, "Claims off", seeds, claims=False)
        for what, ours, control in zip(("Going for", "Digging"), on, off, strict=True):
            print(f"{what} the same log: " + (f"{1 - ours / control:.0%} less often" if control else "never without"))
        if options.outage:
            stack.stop("coop")
            play_arm(stack, "Broker away", seeds, claims=True)


if __name__ == "__main__":
    main()
