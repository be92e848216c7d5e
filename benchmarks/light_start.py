"""How soon `minehive up` has three bots online, and their memory at work: `python -m benchmarks.light_start`.

Each start has a new home, and a practice world that is already running and is not counted. `--against` names another
checkout, whose starts take turns with ours.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

import psutil

from benchmarks.scale.usage import cpu_seconds
from benchmarks.swarm import TickRate
from minehive._servers.world import SourceSave
from minehive_service.services import SERVICES
from tests.cli.user import User
from tests.support.stack import Stack

GOAL = "128 cobblestone, 64 torch, 4 iron_pickaxe"
SAMPLE_SECONDS = 2
# By a word of the command. The first that fits names the process.
PARTS = {
    "warden.py": "wardens",
    "fork_server": "fork server",
    "multiprocessing": "solver",
    **{service.package: service.name for service in reversed(SERVICES)},
    "postgres": "Postgres",
    "nats-server": "NATS",
}


@dataclass
class Start:
    seconds: float
    cpu_seconds: float
    megabytes: list[Counter[str]] = field(default_factory=list)


def part_of(process: psutil.Process) -> str:
    if Path(process.exe()).stem == "node":
        return "Node"
    command = " ".join(process.cmdline())
    return next((part for word, part in PARTS.items() if word in command), "command")


def megabytes_by_part(launcher: psutil.Process) -> Counter[str]:
    """PSS, which shares a page out among all that map it. So no other swarm may run on the machine."""
    parts: Counter[str] = Counter()
    for process in (launcher, *launcher.children(recursive=True)):
        with suppress(psutil.Error):
            parts[part_of(process)] += process.memory_full_info().pss / 1e6
    return parts


@contextmanager
def ending(process: subprocess.Popen[bytes]) -> Iterator[None]:
    try:
        yield
    finally:
        process.terminate()
        process.wait()


def play(python: Path, origin: SourceSave | None, work_seconds: int) -> Start:
    with tempfile.TemporaryDirectory() as folder, Stack(Path(folder)) as stack:
        stack.start_world(flat=False, origin=origin)
        user = User(Path(folder), [str(python), "-m", "minehive"])
        began = time.monotonic()
        up = user.start("up", "--server", stack.server, "--port", 0)
        with ending(up.process):
            launcher = psutil.Process(up.process.pid)
            while "Online: " not in up.output:
                assert up.process.poll() is None, up.output
                time.sleep(0.02)
            start = Start(time.monotonic() - began, cpu_seconds([launcher]))
            said = f"online after {start.seconds:.1f} s and {start.cpu_seconds:.1f} CPU s"
            if work_seconds:
                goal, ticks = user.start("goal", GOAL), TickRate(stack)
                with ending(goal.process):
                    for _ in range(work_seconds // SAMPLE_SECONDS):
                        time.sleep(SAMPLE_SECONDS)
                        assert goal.process.poll() is None, f"The bots are not working any more: {goal.output}"
                        start.megabytes.append(megabytes_by_part(launcher))
                working = cpu_seconds([launcher]) - start.cpu_seconds
                said += f"; {working:.1f} CPU s in {work_seconds} s of work, at {ticks}"
    print(f"{python.parents[2].name}: {said}, load {os.getloadavg()[0]:.1f}", flush=True)
    return start


def report(name: str, starts: list[Start]) -> float:
    seconds = statistics.median(start.seconds for start in starts)
    print(f"{name}: median {seconds:.1f} s and {statistics.median(start.cpu_seconds for start in starts):.1f} CPU s")
    if samples := sorted((sample for start in starts for sample in start.megabytes), key=Counter.total):
        middle = samples[len(samples) // 2]
        parts = ", ".join(f"{part} {size:.0f}" for part, size in middle.most_common())
        print(f"  median {middle.total():.0f} MB, most {samples[-1].total():.0f} MB. The median's parts: {parts}")
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", type=Path, metavar="CHECKOUT", help="one whose .venv is set up")
    parser.add_argument("--starts", type=int, default=3)
    parser.add_argument("--work", type=int, default=60, metavar="SECONDS", help="of the goal, after the first start")
    parser.add_argument("--from", dest="save", type=Path, help="a vanilla save (default: the hills)")
    options = parser.parse_args()
    origin = options.save and SourceSave(options.save.resolve(), None)
    pythons = {"This checkout": Path(sys.executable)}
    if options.against:
        pythons[options.against.name] = options.against.resolve() / ".venv" / "bin" / "python"
    starts: dict[str, list[Start]] = {name: [] for name in pythons}
    for number in range(options.starts):
        for name, python in pythons.items():
            starts[name].append(play(python, origin, 0 if number else options.work))
    ours, *theirs = (report(name, each) for name, each in starts.items())
    for seconds in theirs:
        print(f"The start takes {ours / seconds:.2f} of the time.")


if __name__ == "__main__":
    main()
