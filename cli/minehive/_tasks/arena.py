"""Puts the bots in their places with their items, and clears up after them."""

import itertools
import random
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress

from minehive._errors import Problem
from minehive._tasks.console import Console, SetUpFailed, wait_for, written
from minehive_game.spots import Spot
from minehive_proto.basics import Items, Position
from minehive_proto.world.blueprints import MineCollabBlueprint

SCATTER_BLOCKS = 4
CLIMB_BLOCKS = 2
SWEEP_BLOCKS = 32
CHUNK_BLOCKS = 16
STATIONS = ("crafting_table", "furnace", "smoker")
SAFE_GROUND = ("grass_block", "dirt", "coarse_dirt", "podzol", "mycelium", "sand", "red_sand", "gravel", "stone")
_SQUARE = list(itertools.product(range(-SCATTER_BLOCKS, SCATTER_BLOCKS + 1), repeat=2))


class Arena:
    def __init__(self, console: Console) -> None:
        self._console = console

    @contextmanager
    def loaded(self, spots: Sequence[Spot]) -> Iterator[None]:
        """Vanilla's commands reach only loaded chunks. Those that were forced before stay so."""
        xs, ys, zs = zip(*spots, strict=True)
        chunks = (range(min(axis) // CHUNK_BLOCKS, max(axis) // CHUNK_BLOCKS + 1) for axis in (xs, zs))
        corners = [(x * CHUNK_BLOCKS, z * CHUNK_BLOCKS) for x, z in itertools.product(*chunks)]
        ours = [(x, z) for x, z in corners if self._console.run(f"forceload add {x} {z}").startswith("Marked")]
        try:
            wait_for("the chunks to load", lambda: all(self._console.is_loaded((x, ys[0], z)) for x, z in corners))
            yield
        finally:
            with suppress(Problem):
                for x, z in ours:
                    self._console.run(f"forceload remove {x} {z}")

    def scatter(self, names: Sequence[str], centre: Spot, seed: str) -> dict[str, Position]:
        """Over safe ground near the centre. Those for whom there is none join the first."""
        offsets = random.Random(seed).sample(_SQUARE, len(_SQUARE))
        x, y, z = centre
        spots = filter(None, (self._standing_spot(x + east, y, z + south) for east, south in offsets))
        placed = {name: self._teleport(name, spot) for name, spot in zip(names, spots, strict=False)}
        for name in names[1:]:
            if name not in placed:
                self._console.expect(f"tp {name} {names[0]}", "Teleported")
        return placed

    def open_site(self, names: Sequence[str], blueprint: MineCollabBlueprint) -> dict[str, Position]:
        """Empty every cell, and put everyone at the first level's origin."""
        for level in blueprint.levels:
            west, y, north = level.coordinates
            for z, row in enumerate(level.placement, north):
                if row:
                    self._console.fill((west, y, z), (west + len(row) - 1, y, z), "air")
        x, y, z = origin = blueprint.levels[0].coordinates
        if all(self._console.is_block((x, y - down, z), "air") for down in (1, 2)):
            raise SetUpFailed(f"The blueprint begins in mid-air, at {written(origin)}. On a flat world, y is -60.")
        self._console.fill(origin, (x, y + 1, z), "air")
        self.remove_dropped_items([origin])
        return {name: self._teleport(name, origin) for name in names}

    def remove_dropped_items(self, places: Iterable[Spot]) -> None:
        for place in set(places):
            self._console.kill("item", place, SWEEP_BLOCKS)

    def remove_station(self, place: Spot) -> None:
        if any(self._console.is_block(place, station) for station in STATIONS):
            self._console.fill(place, place, "air")

    def start_day(self) -> None:
        """A task's place in the file must not decide whether it is played at night."""
        self._console.expect("time set day", "Set (the time|.+ to time marker)")

    def hand_out(self, name: str, inventory: Items) -> None:
        self._console.run(f"gamemode survival {name}")
        for effect in ("instant_health", "saturation"):
            self._console.run(f"effect give {name} minecraft:{effect} 1 10")
        self._console.expect(f"clear {name}", "Removed|No items")
        for item, count in inventory.items():
            self._console.expect(f"give {name} minecraft:{item} {count}", "Gave")

    def _teleport(self, name: str, spot: Spot) -> Position:
        place = Position(x=spot[0] + 0.5, y=spot[1], z=spot[2] + 0.5)
        self._console.expect(f"tp {name} {place.x} {place.y} {place.z}", "Teleported")
        return place

    def _standing_spot(self, x: int, near_y: int, z: int) -> Spot | None:
        """The top of this column, if it is safe ground with room for a player above."""
        top = near_y + CLIMB_BLOCKS + 1
        for y in range(top, near_y - CLIMB_BLOCKS - 2, -1):
            if not self._console.is_block((x, y, z), "air"):
                is_safe = top - y >= 2 and any(self._console.is_block((x, y, z), ground) for ground in SAFE_GROUND)
                return (x, y + 1, z) if is_safe else None
        return None
