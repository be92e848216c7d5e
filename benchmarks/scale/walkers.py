"""Many bots walk in the hills, in one runtime and in one stock process: `python -m benchmarks.scale.walkers`.

Each bot has a seeded round of destinations, 20 to 40 blocks apart, and the server says whether it got there.
"""

import argparse
import os
import time
from concurrent.futures import ThreadPoolExecutor
from threading import Event

from benchmarks.errands import Cell
from benchmarks.scale.hosts import Host, Minehive, Stock, hills
from benchmarks.scale.land import destinations, dry_cells, is_at, put
from benchmarks.scale.usage import cpu_seconds
from benchmarks.swarm import TickRate

SETTLE_SECONDS = 8
WARM_UP_SECONDS = 15
HOSTS = {"minehive": Minehive, "stock": Stock}


def keep_walking(host: Host, cells: list[Cell], number: int, ended: Event) -> list[tuple[float, bool]]:
    """When each trip ended, and whether it arrived. The trip in hand is finished, so that a stuck bot counts."""
    name, trips = f"Bot{number}", []
    for cell in destinations(cells, number):
        if ended.is_set():
            break
        host.walk(name, cell)
        # The server hears of the last step a moment later.
        arrived = is_at(host.stack, name, cell) or (not ended.wait(0.3) and is_at(host.stack, name, cell))
        trips.append((time.monotonic(), arrived))
        if not arrived:
            put(host.stack, name, cell)
    return trips


def measure(title: str, bots: int, seconds: float, seed: int, *, one_core: bool) -> float:
    """Returns the destinations reached for each CPU second."""
    with hills(seed) as stack, ThreadPoolExecutor(bots) as pool:
        cells, host, ended = dry_cells(stack, seed), HOSTS[title](stack), Event()
        host.join([f"Bot{number}" for number in range(bots)])
        for number in range(bots):
            put(stack, f"Bot{number}", cells[number])
        if one_core:
            keep_to_one_core(host)
        time.sleep(SETTLE_SECONDS)
        rounds = [pool.submit(keep_walking, host, cells, number, ended) for number in range(bots)]
        try:
            time.sleep(WARM_UP_SECONDS)
            host.tick_figures()
            start, cpu, rate = time.monotonic(), cpu_seconds(host.processes), TickRate(stack)
            in_node = cpu_seconds([host.node])
            time.sleep(seconds)
            in_node = cpu_seconds([host.node]) - in_node
            end, cpu, ticks = time.monotonic(), cpu_seconds(host.processes) - cpu, str(rate)
            figures = host.tick_figures()
        finally:
            ended.set()
        trips = [trip for each in rounds for trip in each.result()]
    reached = sum(arrived and start <= at < end for at, arrived in trips)
    print(
        f"{title}, {bots} bots: {sum(arrived for _, arrived in trips)} of {len(trips)} trips arrived; "
        f"{reached} in {end - start:.0f} s, with {cpu / (end - start):.2f} cores ({in_node / cpu:.0%} in Node), "
        f"{reached / cpu:.1f} a CPU second; "
        f"{figures['ticks'] / bots / (end - start):.1f} steps/s, {figures['p99']} ms late at p99; server {ticks}",
        flush=True,
    )
    return reached / cpu


def keep_to_one_core(host: Host) -> None:
    """The game server keeps to the others."""
    (runtime,) = host.processes
    first, *others = runtime.cpu_affinity()
    for process, cores in ((runtime, [first]), (host.node, [first]), (host.stack.process("world"), others)):
        for thread in process.threads():
            os.sched_setaffinity(thread.id, cores)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--bots", type=int, default=40)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", choices=HOSTS)
    parser.add_argument("--one-core", action="store_true", help="hold the host's processes to one core between them")
    options = parser.parse_args()
    rates = [
        measure(title, options.bots, options.seconds, options.seed, one_core=options.one_core)
        for title in ([options.only] if options.only else HOSTS)
    ]
    if not options.only:
        print(f"minehive reaches {rates[0] / rates[1]:.1f} times as many destinations a CPU second")


if __name__ == "__main__":
    main()
