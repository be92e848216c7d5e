"""Puts a restored state in the place of a home's. If that is interrupted, whoever next claims the home finishes it."""

import json
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from minehive._processes.private_files import write_private

WORK = "restoring"
_OUT, _IN = "moving-out.json", "moving-in.json"


@contextmanager
def staging_in(home: Path) -> Iterator[Path]:
    """An empty folder for the new state. Unless `decide` was called, nothing comes of it."""
    finish(home)
    staging = home / WORK / "new"
    staging.mkdir(parents=True)
    try:
        yield staging
    finally:
        finish(home)


def decide(home: Path, dropped: Iterable[str], keep_in: Path | None) -> None:
    """From here on the restore happens. What it replaces or drops is deleted, unless `keep_in` names a folder."""
    names = {*dropped, *(each.name for each in (home / WORK / "new").iterdir())}
    aside = keep_in.relative_to(home) if keep_in else Path(WORK, "old")
    write_private(home / WORK / _OUT, json.dumps({"names": sorted(names), "aside": aside.as_posix()}))


def finish(home: Path) -> None:
    """Each step may be repeated."""
    work = home / WORK
    if (work / _OUT).exists():
        plan = json.loads((work / _OUT).read_bytes())
        for name in plan["names"]:
            if (home / name).exists():
                (home / plan["aside"]).mkdir(parents=True, exist_ok=True)
                (home / name).rename(home / plan["aside"] / name)
        (work / _OUT).rename(work / _IN)
    if (work / _IN).exists():
        for each in list((work / "new").iterdir()):
            each.rename(home / each.name)
        (work / _IN).unlink()
    with suppress(FileNotFoundError):
        shutil.rmtree(work)
