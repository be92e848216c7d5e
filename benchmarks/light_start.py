"""How soon `minehive up` has three bots online, and their memory at work: `python -m benchmarks.light_start`.

Each start has a new home, and a practice world that is already running and is not counted. `--against` names another
checkout, whose starts take turns with ours.
"""

import argparse
import os
import re
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import astuple, dataclass
from pathlib import Path

import psutil

from benchmarks.swarm import TickRate
from minehive._servers.world import SourceSave
from minehive_service.services import SERVICES
from tests.cli.user import User, eventually
from tests.support.stack import Stack

GOAL = "128 cobblestone, 64 torch, 4 iron_pickaxe"
SAMPLE_SECONDS = 4
KILOBYTE = 1024 / 1e6
MAPPED_FILE = re.compile(
    r"^\w+-\w+ \S+ (\w+) \S+ \d+ +(/(?!dev/|SYSV).*)\n"
    r"(?:.*\n)*?Rss: +(\d+).*\n(?:.*\n)*?Anonymous: +(\d+)",
    re.MULTILINE,
)
# By a word of the command. The first that fits names the process.
PARTS = {
    "warden.py": "wardens",
    "fork_server": "fork server",
    "solver_process": "solver",
    "multiprocessing": "solver",
    **{service.package: service.name for service in reversed(SERVICES)},
    "postgres": "Postgres",
    "nats-server": "NATS",
}


@dataclass
class Start:
    seconds: float
    cpu_seconds: float


def part_of(process: psutil.Process) -> str:
    if Path(process.exe()).stem == "node":
        return "Node"
    command = " ".join(process.cmdline())
    return next((part for word, part in PARTS.items() if word in command), "command")


def megabytes_by_part(launcher: psutil.Process) -> Counter[str]:
    """PSS, but a program or library counts in full, even if another swarm on the machine shares its pages."""
    parts: Counter[str] = Counter()
    files: dict[tuple[str, str], int] = {}
    for process in (launcher, *launcher.children(recursive=True)):
        with suppress(psutil.Error, OSError):
            part, folder = part_of(process), Path(f"/proc/{process.pid}")
            own = re.findall(r"Pss_(?:Anon|Shmem): +(\d+)", (folder / "smaps_rollup").read_text())
            parts[part] += sum(map(int, own)) * KILOBYTE
            for offset, path, resident, copied in MAPPED_FILE.findall((folder / "smaps").read_text()):
                files[path, offset] = max(files.get((path, offset), 0), int(resident) - int(copied))
    for (path, _), size in files.items():
        parts["OR-Tools' files" if "ortools" in path else "other files"] += size * KILOBYTE
    return parts


def cpu_by_part(launcher: psutil.Process) -> Counter[str]:
    """With that of the children that have ended, such as initdb."""
    parts: Counter[str] = Counter()
    for process in (launcher, *launcher.children(recursive=True)):
        with suppress(psutil.Error):
            parts[part_of(process)] += sum(process.cpu_times()[:4])
    return parts


def listed(parts: Counter[str], decimals: int) -> str:
    return ", ".join(f"{part} {size:.{decimals}f}" for part, size in parts.most_common())


@contextmanager
def ending(process: subprocess.Popen[bytes]) -> Iterator[None]:
    try:
        yield
    finally:
        process.terminate()
        process.wait()


def play(python: Path, origin: SourceSave | None, work_seconds: int) -> Start:
    def say(news: str) -> None:
        print(f"{python.parents[2].name}: {news}; load {os.getloadavg()[0]:.1f}", flush=True)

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
            seconds, cpu = time.monotonic() - began, cpu_by_part(launcher)
            start = Start(seconds, cpu.total())
            say(f"online after {seconds:.1f} s and {cpu.total():.1f} CPU s ({listed(cpu, 1)})")
            if work_seconds:
                goal, ticks, samples = user.start("goal", GOAL), TickRate(stack), []
                with ending(goal.process):
                    eventually(lambda: goal.output)  # the goal has been taken on
                    for _ in range(work_seconds // SAMPLE_SECONDS):
                        time.sleep(SAMPLE_SECONDS)
                        assert goal.process.poll() is None, f"The bots are not working any more: {goal.output}"
                        samples.append(megabytes_by_part(launcher))
                middle = sorted(samples, key=Counter.total)[len(samples) // 2]
                most = max(map(Counter.total, samples))
                say(f"at work, {middle.total():.0f} MB ({listed(middle, 0)}), at most {most:.0f} MB; {ticks}")
    return start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", type=Path, metavar="CHECKOUT", help="one whose .venv is set up")
    parser.add_argument("--starts", type=int, default=3)
    parser.add_argument("--work", type=int, default=60, metavar="SECONDS", help="of the goal, after the first start")
    parser.add_argument("--from", dest="save", type=Path, help="a vanilla save (default: the hills)")
    options = parser.parse_args()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    origin = options.save and SourceSave(options.save.resolve(), None)
    pythons = {"This checkout": Path(sys.executable)}
    if options.against:
        pythons[options.against.name] = options.against.resolve() / ".venv" / "bin" / "python"
    starts: dict[str, list[Start]] = {name: [] for name in pythons}
    for number in range(options.starts):
        for name, python in pythons.items():
            starts[name].append(play(python, origin, 0 if number else options.work))
    for name, each in starts.items():
        seconds, cpu = (statistics.median(column) for column in zip(*map(astuple, each), strict=True))
        print(f"{name}: a median of {seconds:.1f} s and {cpu:.1f} CPU s")


if __name__ == "__main__":
    main()
