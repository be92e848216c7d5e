"""Vanilla's console commands, and what their replies mean."""

import re
import time
from collections.abc import Callable

from minehive._errors import Problem
from minehive._servers.rcon import Rcon
from minehive_game.spots import Spot

SETTLE_SECONDS = 30
POLL_SECONDS = 0.05


class SetUpFailed(Problem):
    """Fails one trial; the next may still work."""


class Console:
    def __init__(self, rcon: Rcon) -> None:
        self._rcon = rcon

    def run(self, command: str) -> str:
        return re.sub("\u00a7.", "", self._rcon.run(command)).strip()  # Paper adds colour codes

    def expect(self, command: str, beginnings: str) -> str:
        reply = self.run(command)
        if not re.match(beginnings, reply):
            raise SetUpFailed(f"The server answered {reply[:200]!r} to the console command {command!r}.")
        return reply

    def players(self) -> set[str]:
        return set(re.findall(r"\w+", self.run("list").partition(":")[2]))

    def count(self, name: str, item: str) -> int:
        found = re.match(r"Found (\d+)", self.expect(f"clear {name} minecraft:{item} 0", "Found|No items|No player"))
        return int(found[1]) if found else 0

    def is_block(self, spot: Spot, block: str) -> bool:
        return self._test(spot, block).startswith("Test passed")

    def is_loaded(self, spot: Spot) -> bool:
        return self._test(spot, "air").startswith("Test ")

    def fill(self, low: Spot, high: Spot, block: str) -> None:
        self.expect(f"fill {written(low)} {written(high)} minecraft:{block}", "Successfully|No blocks")

    def kill(self, kind: str, around: Spot, radius: int) -> None:
        x, y, z = around
        self.expect(f"kill @e[type=minecraft:{kind},x={x},y={y},z={z},distance=..{radius}]", "Killed|No entity")

    def _test(self, spot: Spot, block: str) -> str:
        return self.run(f"execute if block {written(spot)} minecraft:{block}")


def written(spot: Spot) -> str:
    return " ".join(map(str, spot))


def wait_for(what: str, has_happened: Callable[[], bool]) -> None:
    deadline = time.monotonic() + SETTLE_SECONDS
    while not has_happened():
        if time.monotonic() > deadline:
            raise SetUpFailed(f"Set-up waited {SETTLE_SECONDS} s in vain for {what}.")
        time.sleep(POLL_SECONDS)
