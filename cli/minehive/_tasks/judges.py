"""MineCollab's scores, read from the server's state and never from what a bot reports."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from minehive._remote.results import holding
from minehive._tasks.console import Console
from minehive._tasks.task import Task
from minehive_game.block_states import standing_form
from minehive_game.buildings.cells import cells_of
from minehive_game.buildings.formats.minecollab import read_minecollab
from minehive_game.spots import Spot
from minehive_proto.basics import Items, describe_items
from minehive_proto.world.block_states import AIR
from minehive_proto.world.blueprints import MineCollabBlueprint


@dataclass(frozen=True)
class TaskScore:
    success: bool
    score: float
    reason: str


class Judge(Protocol):
    def is_met(self) -> bool:
        """Cheap enough to ask several times a second."""

    def verdict(self) -> TaskScore: ...


def judge_of(task: Task, names: Sequence[str], console: Console) -> Judge:
    if task.blueprint:
        return BuildingJudge(console, task.blueprint)
    if task.shares:
        return ItemJudge(console, [dict(zip(names, task.shares, strict=False))])
    return ItemJudge(console, [{name: task.targets} for name in names])


class ItemJudge:
    """1 or 0. Each way to succeed says what some bots must hold at the same time."""

    def __init__(self, console: Console, ways: Sequence[dict[str, Items]]) -> None:
        self._console = console
        self._ways = ways
        self._met: dict[str, Items] | None = None  # stays so, even if the dish is eaten the next moment

    def is_met(self) -> bool:
        self._met = self._met or next((way for way in self._ways if not self._gaps(way)), None)
        return self._met is not None

    def verdict(self) -> TaskScore:
        if self.is_met():
            assert self._met
            return TaskScore(True, 1, " ".join(holding(name, items) for name, items in self._met.items()))
        nearest = min(map(self._gaps, self._ways), key=lambda gaps: sum(sum(gap.values()) for gap in gaps.values()))
        return TaskScore(False, 0, " ".join(f"{name} lacks {describe_items(gap)}." for name, gap in nearest.items()))

    def _gaps(self, way: dict[str, Items]) -> dict[str, Items]:
        gaps = {
            name: {item: n - held for item, n in items.items() if (held := self._console.count(name, item)) < n}
            for name, items in way.items()
        }
        return {name: gap for name, gap in gaps.items() if gap}


class BuildingJudge:
    """The score compares names alone. Success also accepts a block's wall form, which has another name."""

    def __init__(self, console: Console, blueprint: MineCollabBlueprint) -> None:
        self._console = console
        self._cells = {spot: state.name for spot, state in cells_of(read_minecollab(blueprint)).items()}
        self._last_fault: Spot | None = None

    def is_met(self) -> bool:
        if self._last_fault is None or self._is_right(self._last_fault):
            self._last_fault = next((spot for spot in self._cells if not self._is_right(spot)), None)
        return self._last_fault is None

    def verdict(self) -> TaskScore:
        mismatches = [spot for spot, block in self._cells.items() if not self._console.is_block(spot, block)]
        strays = sum(self._cells[spot] == AIR.name for spot in mismatches)
        on_walls = sum(map(self._is_right, mismatches))
        blocks = sum(block != AIR.name for block in self._cells.values())
        matches = blocks - (len(mismatches) - strays)
        score = round(100 * matches / (matches + len(mismatches)), 2) if mismatches else 100
        reason = f"Score {score:g}: {matches} of {blocks} blocks match by name."
        reason += f" {on_walls} more hang on a wall, under another name." if on_walls else ""
        reason += f" Cells that should be empty and are not: {strays}." if strays else ""
        return TaskScore(on_walls == len(mismatches), score, reason)

    def _is_right(self, spot: Spot) -> bool:
        return any(self._console.is_block(spot, form) for form in _forms(self._cells[spot]))


def _forms(block: str) -> set[str]:
    """Such as torch and wall_torch, or oak_sign and oak_wall_sign."""
    words = standing_form(block).split("_")
    hung = ("_".join([*words[:n], "wall", *words[n:]]) for n in range(len(words)))
    return {standing_form(block), *(form for form in hung if standing_form(form) == standing_form(block))}
