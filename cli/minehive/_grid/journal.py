"""A grid's folder: what it is a grid of, and each trial that has been played."""

import itertools
import json
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import fields
from pathlib import Path
from typing import Any

import filelock

from minehive._console import warn
from minehive._errors import BadInput
from minehive._export.source import source
from minehive._grid.cells import GridCell
from minehive._parsing.arguments import TaskMode
from minehive._tasks.task import Trial

_LOCK = "grid.lock"
_TRIAL_FIELDS = [each.name for each in fields(Trial)]
# Trials can be compared only if these are the same. Each names the argument that it comes from.
_FIXED = {"task_sha256": "task file", "seed": "--seed", "setup_sha256": "profiles, plugins, policies or settings"}


class Journal:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._results = folder / "results.jsonl"
        self._source = source()
        self.played = self._read()

    def add(self, cell: GridCell, trial: Trial, export: Path) -> None:
        """Once this returns, the trial is never played again."""
        line = trial.as_data() | {"model": cell.model, "level": cell.level, **self._source}
        line["export"] = export.relative_to(self.folder).as_posix()
        with self._results.open("a", newline="\n") as file:
            print(json.dumps(line), file=file, flush=True)
            os.fsync(file.fileno())
        self.played.setdefault(cell, []).append(trial)

    def new_export(self, cell: GridCell) -> Path:
        """Each start of a cell's swarm has its own."""
        folders = (self.folder / cell.folder_name / str(number) for number in itertools.count(1))
        return next(folder for folder in folders if not folder.exists())

    def _read(self) -> dict[GridCell, list[Trial]]:
        self._results.touch()
        content = self._results.read_bytes()
        whole = content[: content.rfind(b"\n") + 1]
        os.truncate(self._results, len(whole))  # a line that was cut short is played again
        played: dict[GridCell, list[Trial]] = {}
        commits = set()
        for number, text in enumerate(whole.splitlines(), 1):
            try:
                line = json.loads(text)
                cell = GridCell(TaskMode(line["mode"]), line["model"], line["level"])
                played.setdefault(cell, []).append(Trial(**{name: line[name] for name in _TRIAL_FIELDS}))
                commits.add(line["commit"])
            except (ValueError, KeyError, TypeError):
                raise BadInput(
                    f"Line {number} of {self._results} is damaged. Delete it to play its trial again."
                ) from None
        if commits - {self._source["commit"]}:
            warn(self.folder, "some trials were played on another commit of minehive. Each line names its own.")
        return played


@contextmanager
def journal_in(folder: Path, plan: Mapping[str, Any]) -> Iterator[Journal]:
    folder = folder.expanduser()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if not (folder / "grid.json").exists() and any(each.name != _LOCK for each in folder.iterdir()):
            raise BadInput(f"{folder} is not empty, and holds no grid. Name a new folder.")
        lock = filelock.FileLock(folder / _LOCK).acquire(timeout=0)
    except filelock.Timeout:
        raise BadInput(f"Another `minehive grid` is writing to {folder}. Wait for it, or name a new folder.") from None
    except OSError as error:
        raise BadInput(f"Cannot write to {folder}: {error.strerror}. Name a new folder.") from None
    with lock:
        _hold_to(folder / "grid.json", plan)
        yield Journal(folder)


def _hold_to(file: Path, plan: Mapping[str, Any]) -> None:
    if not file.exists():
        file.write_text(json.dumps(plan, indent=2) + "\n")
    try:
        first = dict(json.loads(file.read_bytes()))
    except (ValueError, TypeError):
        raise BadInput(f"{file} is damaged. Name a new folder.") from None
    if changed := [what for key, what in _FIXED.items() if first.get(key) != plan[key]]:
        raise BadInput(
            f"The grid in {file.parent} was begun with another {changed[0]}, so its trials could not be compared "
            "with new ones. Give the same as then, or name a new folder."
        )
