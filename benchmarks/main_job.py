"""The main job on ten seeds, by three bots and by one: `python -m benchmarks.main_job`."""

import argparse
import json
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

from minehive._errors import Problem
from minehive._launcher.ports import LOOPBACK, Ports
from minehive._tasks.rcon import Rcon, RconLogin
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
        clock = []
        while process.poll() is None:
            time.sleep(1)
            with suppress(Problem), closing(Rcon(RconLogin(Address(host=LOOPBACK, port=port), PASSWORD))) as console:
                clock.append((int(console.run("time query gametime").split()[-1]), time.monotonic()))
        output.seek(0)
        printed = output.read()
    results = [json.loads(line) for line in printed.splitlines() if line.startswith("{")]
    if not results:
        sys.exit(printed)
    online = re.search(r"Online at .* after ([\d.]+) s", printed)
    rate = (clock[-1][0] - clock[0][0]) / (clock[-1][1] - clock[0][1])
    return Run(results, float(online[1]) if online else None, rate)


def report(title: str, runs: list[Run]) -> float:
    results = [result for each in runs for result in each.results]
    seconds = [float(str(result["seconds"])) for result in results if result["success"]]
    online = [each.online_seconds for each in runs if each.online_seconds]
    print(
        f"{title}: {len(seconds)} of {len(results)} verified, median {statistics.median(seconds):.1f} s, "
        f"slowest {max(seconds):.1f} s, {sum(int(str(result['model_calls'])) for result in results)} model calls, "
        f"{min(each.ticks_per_second for each in runs):.1f} ticks/s or more"
        + (f", online after {statistics.median(online):.1f} s (slowest {max(online):.1f} s)" if online else ""),
        flush=True,
    )
    for result in results:
        if not result["success"]:
            print(f"  {result['id']}: {result['reason']}")
    return statistics.median(seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument("--bots", nargs="+", default=["3", "1"], help="team sizes to compare")
    parser.add_argument("--task", metavar="FILE", help="play this MineCollab file instead")
    options = parser.parse_args()
    if options.task:
        report("Tasks", [run("--task", options.task, "--seed", "1")])
        return
    seeds = [str(seed + 1) for seed in range(options.seeds)]

    def measure(bots: str) -> float:
        return report(f"Team of {bots}", [run("3 stone_pickaxe", "--bots", bots, "--seed", seed) for seed in seeds])

    with ThreadPoolExecutor() as pool:  # side by side, so that each team has the same machine
        medians = list(pool.map(measure, options.bots))
    print(f"Speed of {options.bots[0]} bots against {options.bots[-1]}: {medians[-1] / medians[0]:.2f} times")


if __name__ == "__main__":
    main()
