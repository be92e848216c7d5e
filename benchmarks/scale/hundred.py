"""A hundred bots in the hills, beside stock mineflayer: `python -m benchmarks.scale.hundred`.

First, what an added idle bot costs each host. Then the swarm's bots stay for a while, a fifth of them working.
"""

import argparse
import itertools
import statistics
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from typing import NamedTuple

import psutil

from benchmarks.errands import Cell
from benchmarks.scale.hosts import Host, Minehive, Stock, hills
from benchmarks.scale.land import destinations, dry_cells, put
from benchmarks.scale.usage import cpu_seconds, megabytes
from benchmarks.swarm import TickRate

FEW = 10
SETTLE_SECONDS = 20
IDLE_SECONDS = 30
SAMPLE_SECONDS = 15
CHORES = ('!collectBlocks("dirt", 4)', '!collectBlocks("oak_log", 2)', '!craftRecipe("oak_planks", 1)')

Processes = Callable[[], list[psutil.Process]]


class Use(NamedTuple):
    megabytes: float
    cores: float

    def __str__(self) -> str:
        return f"{self.megabytes:.2f} MB and {self.cores:.3%} of a core"


def idle_use(host: Host, processes: Processes, cells: list[Cell], newcomers: range) -> Use:
    host.join([f"Bot{number}" for number in newcomers])
    for number in newcomers:
        put(host.stack, f"Bot{number}", cells[number])
    time.sleep(SETTLE_SECONDS)
    cpu, rate = cpu_seconds(processes()), TickRate(host.stack)
    time.sleep(IDLE_SECONDS)
    use = Use(megabytes(processes()), (cpu_seconds(processes()) - cpu) / IDLE_SECONDS)
    print(f"  {newcomers.stop} idle bots: {use}; server {rate}", flush=True)
    return use


def added_bot(host: Host, processes: Processes, cells: list[Cell], bots: int) -> Use:
    few, many = (idle_use(host, processes, cells, newcomers) for newcomers in (range(FEW), range(FEW, bots)))
    return Use(*((large - small) / (bots - FEW) for large, small in zip(many, few, strict=True)))


def keep_working(swarm: Minehive, cells: list[Cell], number: int, ended: Event) -> Counter[str]:
    """Walks to the next place of its round, and does a chore there."""
    outcomes: Counter[str] = Counter()
    for (x, y, z), chore in zip(destinations(cells, number), itertools.cycle(CHORES)):
        for text in (f"!goToCoordinates({x}, {y}, {z}, 3)", chore):
            if ended.is_set():
                return outcomes
            outcomes[swarm.command(f"Bot{number}", text)] += 1
    return outcomes


def stay(swarm: Minehive, cells: list[Cell], bots: int, minutes: float) -> None:
    stack, ended, workers = swarm.stack, Event(), bots // 5
    processes = swarm.all_processes
    swarm.tick_figures()
    start, cpu, rate = time.monotonic(), cpu_seconds(processes.values()), TickRate(stack)
    sizes, fewest = [], bots
    with ThreadPoolExecutor(workers) as pool:
        work = [pool.submit(keep_working, swarm, cells, number, ended) for number in range(workers)]
        try:
            while time.monotonic() - start < minutes * 60:
                time.sleep(SAMPLE_SECONDS)
                sizes.append(megabytes(processes.values()))
                fewest = min(fewest, int(stack.rcon("list").split()[2]))
            cores = (cpu_seconds(processes.values()) - cpu) / (time.monotonic() - start)
            figures = swarm.tick_figures()
            print(f"  {cores:.2f} cores, {figures['p99']} ms late at p99; server {rate}")
            print(f"  MB at the end: { ({name: round(megabytes([each])) for name, each in processes.items()}) }")
        finally:
            ended.set()
    fifths = [statistics.mean(sizes[len(sizes) * n // 5 : len(sizes) * (n + 1) // 5] or sizes) for n in range(5)]
    print(f"  MB in each fifth of the time: {[round(size) for size in fifths]}, at most {max(sizes):.0f}")
    print(f"  At least {fewest} online, with {figures['logins']} new logins")
    print(f"  Orders: {dict(sum((each.result() for each in work), Counter()))}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--bots", type=int, default=100)
    parser.add_argument("--minutes", type=float, default=15)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--no-baseline", action="store_true")
    options = parser.parse_args()
    with hills(options.seed) as stack:
        print("minehive, with all its services, NATS and Postgres", flush=True)
        cells, swarm = dry_cells(stack, options.seed), Minehive(stack)
        ours = added_bot(swarm, lambda: list(swarm.all_processes.values()), cells, options.bots)
        print(f"  An added bot: {ours}", flush=True)
        if options.minutes:
            stay(swarm, cells, options.bots, options.minutes)
    if options.no_baseline:
        return
    with hills(options.seed) as stack:
        print("Stock, in one process", flush=True)
        together = Stock(stack)
        print(f"  An added bot: {added_bot(together, lambda: together.processes, cells, options.bots)}")
    with hills(options.seed) as stack:
        print("Stock, with one process for each bot", flush=True)
        apart = Stock(stack, process_per_bot=True)
        stock = Use(*(total / FEW for total in idle_use(apart, lambda: apart.processes, cells, range(FEW))))
        print(f"  A bot: {stock}")
    memory, cpu = (theirs / mine for theirs, mine in zip(stock, ours, strict=True))
    print(f"An added bot costs minehive 1/{memory:.1f} of that memory and 1/{cpu:.1f} of that CPU")


if __name__ == "__main__":
    main()
