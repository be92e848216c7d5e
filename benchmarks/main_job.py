"""The main job on ten seeds, by three bots and by one: `python -m benchmarks.main_job`."""

import argparse
import json
import math
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

from minehive._errors import Problem
from minehive._processes.ports import LOOPBACK, Ports
from minehive._servers.rcon import Rcon, RconLogin
from minehive._tasks.task_file import read_tasks
from minehive_proto.basics import Address

PASSWORD = "benchmark"


@dataclass(frozen=True)
class Run:
    results: list[dict[str, object]]
    online_seconds: float | None
    ticks_per_second: float


def run(*arguments: str) -> Run:
    """Run the command as a user would, and watch the world's clock meanwhile."""
    with Ports() as ports:
        port = ports.take(None, "")
    with tempfile.TemporaryDirectory() as home, tempfile.TemporaryFile("w+") as output:
        settings = {"MINEHIVE_HOME": home, "MINEHIVE_RCON_PORT": str(port), "MINEHIVE_RCON_PASSWORD": PASSWORD}
        command = [sys.executable, "-m", "minehive", "run", *arguments, "--json"]
        process = subprocess.Popen(command, env=os.environ | settings, stdout=output, stderr=output)
        rate = _ticks_per_second(process, RconLogin(Address(host=LOOPBACK, port=port), PASSWORD))
        output.seek(0)
        printed = output.read()
    results = [json.loads(line) for line in printed.splitlines() if line.startswith("{")]
    if not results:
        sys.exit(printed)
    online = re.search(r"Online at .* after ([\d.]+) s", printed)
    return Run(results, float(online[1]) if online else None, rate)


def _ticks_per_second(process: subprocess.Popen[bytes], login: RconLogin) -> float:
    """Until the process ends. Each trial has a new world, so only readings from one connection are compared."""
    ticks = seconds = 0.0
    while process.poll() is None:
        clock = []
        with suppress(Problem), closing(Rcon(login)) as console:
            while process.poll() is None:
                clock.append((int(console.run("time query gametime").split()[-1]), time.monotonic()))
                time.sleep(1)
        if clock:
            ticks, seconds = ticks + clock[-1][0] - clock[0][0], seconds + clock[-1][1] - clock[0][1]
        time.sleep(1)
    return ticks / seconds if seconds else math.nan


def play_file(path: str, shards: int, every: int, more: list[str]) -> list[Run]:
    """Each shard has a swarm and a world of its own."""
    ids = [task.id for task in read_tasks(Path(path), [])][::every]

    def play(share: list[str]) -> Run:
        return run("--task", path, "--seed", "1", *(f"--id={each}" for each in share), *more)

    with ThreadPoolExecutor(shards) as pool:
        return list(pool.map(play, filter(None, (ids[n::shards] for n in range(shards)))))


def report(title: str, runs: list[Run]) -> float:
    results = [result for each in runs for result in each.results]
    seconds = [float(str(result["seconds"])) for result in results if result["success"]]
    median = statistics.median(seconds or [math.nan])
    calls = sum(int(str(result["model_calls"])) for result in results)
    online = [each.online_seconds for each in runs if each.online_seconds]
    print(
        f"{title}: {len(seconds)} of {len(results)} verified, median {median:.1f} s, "
        f"slowest {max(seconds, default=math.nan):.1f} s, {calls} model calls, "
        f"{min(each.ticks_per_second for each in runs):.1f} ticks/s or more"
        + (f", online after {statistics.median(online):.1f} s (slowest {max(online):.1f} s)" if online else ""),
        flush=True,
    )
    for result in results:
        if not result["success"] or result.get("type") == "construction":
            print(f"  {result['id']}: score {result['score']} after {result['seconds']} s. {result['reason']}")
    return median


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument("--bots", nargs="+", default=["3", "1"], help="team sizes to compare")
    parser.add_argument("--task", metavar="FILE", help="play this MineCollab file instead")
    parser.add_argument("--shards", type=int, default=1, help="with --task: swarms that share it, side by side")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="with --task: play only every Nth task")
    parser.add_argument("more", nargs="*", help="with --task, after --: more flags for `minehive run`")
    options = parser.parse_args()
    if options.task:
        began = time.monotonic()
        report("Tasks", play_file(options.task, options.shards, options.every, options.more))
        print(f"In all, with set-up: {time.monotonic() - began:.0f} s")
        return
    seeds = [str(seed + 1) for seed in range(options.seeds)]

    def measure(bots: str) -> float:
        return report(f"Team of {bots}", [run("3 stone_pickaxe", "--bots", bots, "--seed", seed) for seed in seeds])

    with ThreadPoolExecutor() as pool:  # side by side, so that each team has the same machine
        medians = list(pool.map(measure, options.bots))
    print(f"Speed of {options.bots[0]} bots against {options.bots[-1]}: {medians[-1] / medians[0]:.2f} times")


if __name__ == "__main__":
    main()
