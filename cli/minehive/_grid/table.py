"""A grid's results: a row for each cell and type of task, since their scores have different scales."""

import csv
import statistics
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from minehive._grid.cells import GridCell
from minehive._tasks import summary
from minehive._tasks.intervals import student, wilson
from minehive._tasks.task import Trial

HEADINGS = ("Type", "Mode", "Model", "Level", *summary.HEADINGS[1:])
BEST_SCORE = 100


@dataclass(frozen=True)
class Estimate:
    """With its 95% interval, where there is one."""

    value: float
    low: float | None = None
    high: float | None = None


@dataclass(frozen=True)
class GridRow:
    kind: str
    cell: GridCell
    trials: Sequence[Trial]

    @property
    def solved(self) -> Estimate:
        successes = sum(trial.success for trial in self.trials)
        return Estimate(successes / len(self.trials), *wilson(successes, len(self.trials)))

    @property
    def score(self) -> Estimate:
        if self.kind != "construction":
            return self.solved
        scores = [trial.score for trial in self.trials]
        return Estimate(statistics.fmean(scores), *(student(scores, BEST_SCORE) if len(scores) > 1 else ()))

    def for_people(self) -> list[str]:
        cell = self.cell
        return [self.kind, cell.mode.value, cell.model or "-", str(cell.level or "-"), *summary.figures(self.trials)]

    def for_programs(self) -> dict[str, object]:
        cell, trials = self.cell, self.trials
        seconds = [trial.seconds for trial in trials if trial.success]
        row = {"type": self.kind, "mode": cell.mode.value, "model": cell.model, "level": cell.level}
        figures: dict[str, float | None] = {"trials": len(trials), "successes": len(seconds)}
        for name, estimate in (("solved", self.solved), ("score", self.score)):
            figures |= {name: estimate.value, f"{name}_low": estimate.low, f"{name}_high": estimate.high}
        figures["median_seconds"] = statistics.median(seconds) if seconds else None
        figures |= {
            "model_calls": sum(each.model_calls for each in trials),
            "tokens": sum(each.tokens for each in trials),
        }
        return {**row, **{name: value and round(value, 4) for name, value in figures.items()}}


def rows_of(played: Mapping[GridCell, Sequence[Trial]]) -> list[GridRow]:
    kinds = dict.fromkeys(trial.type for trials in played.values() for trial in trials)
    rows = (
        GridRow(kind, cell, [trial for trial in trials if trial.type == kind])
        for kind in kinds
        for cell, trials in played.items()
    )
    return [row for row in rows if row.trials]


def write_csv(rows: Sequence[GridRow], file: Path) -> None:
    lines = [row.for_programs() for row in rows]
    with file.open("w", newline="", encoding="utf-8") as out:
        writer = csv.DictWriter(out, list(lines[0]), lineterminator="\n")
        writer.writeheader()
        writer.writerows(lines)
