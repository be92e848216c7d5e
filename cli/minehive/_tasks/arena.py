"""Sets a task up, reads the score and clears up, with vanilla's console commands only."""

import math
import random
import re
from collections.abc import Iterable, Sequence

from minehive._errors import Problem
from minehive._tasks.rcon import Rcon
from minehive_proto.basics import Items, Position

SCATTER_BLOCKS = 4
CLIMB_BLOCKS = 2
SWEEP_BLOCKS = 32
SAFE_GROUND = ("grass_block", "dirt", "coarse_dirt", "podzol", "mycelium", "sand", "red_sand", "gravel", "stone")
_SQUARE = [
    (east, south)
    for east in range(-SCATTER_BLOCKS, SCATTER_BLOCKS + 1)
    for south in range(-SCATTER_BLOCKS, SCATTER_BLOCKS + 1)
]


class SetUpFailed(Problem):
    """Fails one task; the next may still work."""


class Arena:
    def __init__(self, console: Rcon) -> None:
        self._console = console

    def players(self) -> set[str]:
        return set(re.findall(r"\w+", self._run("list").partition(":")[2]))

    def bring_together(self, names: Sequence[str], centre: Position, seed: str) -> dict[str, Position]:
        """Scatter the bots over safe ground near the centre. Those for whom there is none join the first."""
        offsets = random.Random(seed).sample(_SQUARE, len(_SQUARE))
        x, y, z = _block_at(centre)
        spots = filter(None, (self._standing_spot(x + east, y, z + south) for east, south in offsets))
        placed = dict(zip(names, spots, strict=False))
        for name in names:
            if spot := placed.get(name):
                self._expect(f"tp {name} {spot.x} {spot.y} {spot.z}", "Teleported")
            elif name != names[0]:
                self._expect(f"tp {name} {names[0]}", "Teleported")
        return placed

    def remove_dropped_items(self, places: Iterable[Position]) -> None:
        for x, y, z in set(map(_block_at, places)):
            selector = f"@e[type=minecraft:item,x={x},y={y},z={z},distance=..{SWEEP_BLOCKS}]"
            self._expect(f"kill {selector}", "Killed|No entity")

    def remove_table(self, place: Position) -> None:
        x, y, z = _block_at(place)
        if self._is_block(x, y, z, "crafting_table"):
            self._expect(f"setblock {x} {y} {z} minecraft:air", "Changed")

    def start_day(self) -> None:
        """A task's place in the file must not decide whether it is played at night."""
        self._expect("time set day", "Set the time")

    def hand_out(self, name: str, inventory: Items) -> None:
        self._run(f"gamemode survival {name}")
        for effect in ("instant_health", "saturation"):
            self._run(f"effect give {name} minecraft:{effect} 1 10")
        self._expect(f"clear {name}", "Removed|No items")
        for item, count in inventory.items():
            self._expect(f"give {name} minecraft:{item} {count}", "Gave")

    def holder(self, names: Sequence[str], targets: Items) -> str | None:
        """MineCollab's rule: one bot holds all the targets at once."""
        for name in names:
            if all(self._count(name, item) >= count for item, count in targets.items()):
                return name
        return None

    def _count(self, name: str, item: str) -> int:
        found = re.match(r"Found (\d+)", self._expect(f"clear {name} minecraft:{item} 0", "Found|No items|No player"))
        return int(found[1]) if found else 0

    def _standing_spot(self, x: int, near_y: int, z: int) -> Position | None:
        """The top of this column, if it is safe ground with room for a player above."""
        top = near_y + CLIMB_BLOCKS + 1
        for y in range(top, near_y - CLIMB_BLOCKS - 2, -1):
            if not self._is_block(x, y, z, "air"):
                is_safe = top - y >= 2 and any(self._is_block(x, y, z, ground) for ground in SAFE_GROUND)
                return Position(x=x + 0.5, y=y + 1, z=z + 0.5) if is_safe else None
        return None

    def _is_block(self, x: int, y: int, z: int, block: str) -> bool:
        return self._run(f"execute if block {x} {y} {z} minecraft:{block}").startswith("Test passed")

    def _expect(self, command: str, beginnings: str) -> str:
        reply = self._run(command)
        if not re.match(beginnings, reply):
            raise SetUpFailed(f"The server answered {reply[:200]!r} to the console command {command!r}.")
        return reply

    def _run(self, command: str) -> str:
        return re.sub("\u00a7.", "", self._console.run(command)).strip()  # Paper adds colour codes


def _block_at(place: Position) -> tuple[int, int, int]:
    return math.floor(place.x), math.floor(place.y), math.floor(place.z)
