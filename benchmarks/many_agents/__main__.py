"""Simulated agents on the real bus and services: `python -m benchmarks.many_agents`.

For each size, the swarm is measured while it idles, and while random agents ask each other for something. Requests come
at random times, whether or not the last was answered, and each is timed from when it was due until its ending.
"""

import argparse
import asyncio
import gc
import math
import os
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path
from random import Random

import asyncpg
import psutil

from benchmarks.many_agents.runtimes import CAPACITY
from minehive._processes.process import Launch
from minehive_proto.agents.messages import Caller
from minehive_proto.cooperation.requests import ADD_REQUEST, GET_REQUEST, Asking, NewRequest, RequestRef
from minehive_proto.faults import Fault
from minehive_service.bus import Bus, connect
from tests.cli.user import eventually
from tests.support.stack import Stack

# The brain and the tool registry do nothing for an agent that calls neither a model nor a tool.
OURS = ("gateway", "coop", "reputation")
PARAMS = {"status": "", "give": "1 bread"}
POLL_SECONDS = 0.05
WARM_UP_SECONDS = 2


class Meter:
    """CPU seconds of each service with its children, and the bytes that NATS has read."""

    def __init__(self, stack: Stack) -> None:
        self._processes = {name: stack.process(name) for name in (*OURS, "postgres", "nats")}
        self._start = self._read()

    def _read(self) -> dict[str, float]:
        readings = {"seconds": time.monotonic(), "bytes": self._processes["nats"].io_counters().read_chars}
        for name, process in self._processes.items():
            readings[name] = sum(process.cpu_times()[:4])
            for child in process.children():
                with suppress(psutil.NoSuchProcess):
                    readings[name] += sum(child.cpu_times()[:2])
        return readings

    def tell(self, what: str, per: float | None = None) -> tuple[float, float]:
        """Prints and returns milliseconds of CPU and kB, each for one second or else divided by `per`."""
        used = {name: now - self._start[name] for name, now in self._read().items()}
        seconds = used.pop("seconds")
        kilobytes = used.pop("bytes") / 1000 / (per or seconds)
        cpu = {name: 1000 * each / (per or seconds) for name, each in used.items()}
        shares = ", ".join(f"{name} {each:.1f}" for name, each in cpu.items())
        print(f"  {what}: {sum(cpu.values()):.1f} ms of CPU ({shares}), {kilobytes:.1f} kB on the bus", flush=True)
        return sum(cpu.values()), kilobytes


async def ask(bus: Bus, sender: str, target: str, action: str, due: float) -> tuple[str, float]:
    new = NewRequest(sender=sender, target=target, action=action, params=PARAMS[action])
    try:
        request = await bus.call(ADD_REQUEST, Asking(request=new, caller=Caller(name=sender, role="operator")))
        while request.status == "pending":
            await asyncio.sleep(POLL_SECONDS)
            request = await bus.call(GET_REQUEST, RequestRef(id=request.id))
    except Fault as fault:
        return fault.code, math.inf
    return request.status, time.monotonic() - due if request.status == "done" else math.inf


async def keep_asking(url: str, names: list[str], action: str, rate: float, seconds: float) -> list[tuple[str, float]]:
    rng, asked = Random(1), []
    async with connect(url, "runtime") as bus:
        due = time.monotonic()
        for _ in range(round(rate * seconds)):
            due += rng.expovariate(rate)
            await asyncio.sleep(due - time.monotonic())
            asked.append(asyncio.create_task(ask(bus, *rng.sample(names, 2), action, due)))
        return await asyncio.gather(*asked)


async def enrol(database_url: str, names: list[str]) -> None:
    """In one statement, since 2,000 spawns over REST take over a minute. The gateway places them as it does any."""
    database = await asyncpg.connect(database_url, server_settings={"search_path": "gateway"})
    await database.execute(
        "insert into agents (key, number, name, profile, epoch, state, reason) "
        "select lower(name), nextval('epochs'), name, '{}', nextval('epochs'), 'waiting', '' "
        "from unnest($1::text[]) name",
        names,
    )
    await database.close()


def grow(stack: Stack, names: list[str], size: int) -> None:
    newcomers = [f"Sim{number}" for number in range(len(names), size)]
    environment = os.environ | {"MINEHIVE_NATS_URL": stack.nats.url_of("runtime")}
    count = math.ceil(size / CAPACITY) - math.ceil(len(names) / CAPACITY)
    command = [sys.executable, "-m", "benchmarks.many_agents.runtimes", str(count)]
    stack.supervisor.start(Launch(f"runtimes-{size}", command, environment), tier=1)
    stack.wait_until_ready("/v1/requests")
    eventually(lambda: len(stack.api.get("/v1/runtimes").json()) * CAPACITY >= size)
    meter = Meter(stack)
    asyncio.run(enrol(stack.postgres.url, newcomers))
    names += newcomers
    eventually(lambda: f'minehive_agents{{state="online"}} {size}.0' in stack.api.get("/metrics").text)
    meter.tell("for each agent that was placed", len(newcomers))
    time.sleep(WARM_UP_SECONDS)


def time_requests(stack: Stack, names: list[str], action: str, rate: float, seconds: float) -> None:
    url = stack.nats.url_of("runtime")
    asyncio.run(keep_asking(url, names, action, rate / 4, WARM_UP_SECONDS))
    meter = Meter(stack)
    endings, times = zip(*asyncio.run(keep_asking(url, names, action, rate, seconds)), strict=True)
    meter.tell(f"each second, with {rate:g} {action} requests")
    p50, p99, most = (1000 * sorted(times)[math.ceil(share * len(times)) - 1] for share in (0.5, 0.99, 1))
    print(f"    p50 {p50:.1f} ms, p99 {p99:.1f} ms, slowest {most:.1f} ms; {dict(Counter(endings))}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--agents", type=int, nargs="+", default=[200, 1000, 2000])
    parser.add_argument("--seconds", type=float, default=20)
    parser.add_argument("--rate", type=float, default=100, help="status requests a second; 0 for none")
    parser.add_argument("--gifts", type=float, default=10, help="give requests a second, at the largest size")
    options = parser.parse_args()
    names: list[str] = []
    idle = {}
    gc.disable()  # a pause of this process would be taken for the swarm's
    with tempfile.TemporaryDirectory() as folder, Stack(Path(folder)) as stack:
        stack.start_nats()
        stack.postgres.start(stack.supervisor, stack.programs.postgres, durable=True)
        for service in OURS:
            stack.start(service)
        for size in sorted(options.agents):
            print(f"{size} agents", flush=True)
            grow(stack, names, size)
            meter = Meter(stack)
            time.sleep(options.seconds)
            idle[size] = meter.tell("each second, idle")
            if options.rate:
                time_requests(stack, names, "status", options.rate, options.seconds)
        if options.gifts:
            time_requests(stack, names, "give", options.gifts, options.seconds)
    cpu, traffic = (large / small for large, small in zip(idle[max(idle)], idle[min(idle)], strict=True))
    print(f"{max(idle) / min(idle):g} times the agents: {cpu:.1f} times the idle CPU, {traffic:.1f} times the bytes")


if __name__ == "__main__":
    main()
