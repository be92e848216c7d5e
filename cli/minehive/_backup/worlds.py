"""Takes the saves of practice worlds into a backup, while one of them may be running."""

import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from minehive._console import tell
from minehive._errors import Problem

SAVE_WANTED = "save-wanted"  # as in the world's save-folder.js
ORIGINALS = "originals"
SAVE_SECONDS = 10
LOOK_SECONDS = 0.1
TRIES = 200


def folders_in(home: Path) -> list[Path]:
    return [folder for folder in (home / "world", *sorted(home.glob("rehearsals/*"))) if folder.is_dir()]


def ask_for_a_fresh_save(home: Path) -> None:
    """So that the world and the database are of the same moment, near enough. At most one world is running."""
    wishes = [folder / SAVE_WANTED for folder in folders_in(home)]
    if not wishes:
        return
    try:
        with suppress(OSError):
            for wish in wishes:
                wish.touch()
            deadline = time.monotonic() + SAVE_SECONDS
            while time.monotonic() < deadline:
                if not all(wish.exists() for wish in wishes):
                    return
                time.sleep(LOOK_SECONDS)
        tell("The practice world did not save just now, so the backup has its last save.", "yellow")
    finally:
        for wish in wishes:
            wish.unlink(missing_ok=True)


def files_of(folder: Path) -> Iterator[tuple[Path, bytes]]:
    """All of one save. The copies of a vanilla save's files are large and never change, so they are read one by one."""
    yield from _one_save(folder).items()
    for file in sorted((folder / ORIGINALS).rglob("*")):
        if file.is_file() and file.suffix != ".new":
            yield file, file.read_bytes()


def _one_save(folder: Path) -> dict[Path, bytes]:
    for _ in range(TRIES):
        with suppress(FileNotFoundError):
            before = _changed_at(folder)
            content = {file: file.read_bytes() for file in before if file.suffix != ".new"}
            # An older draft is left from a world that was killed.
            is_saving = any(file.suffix == ".new" and time.time() - at < SAVE_SECONDS for file, at in before.items())
            if not is_saving and _changed_at(folder) == before:
                return content
        time.sleep(LOOK_SECONDS)
    raise Problem(f"No backup was written, since {folder} keeps changing. Stop the swarm, and try again.")


def _changed_at(folder: Path) -> dict[Path, float]:
    files = [file for file in folder.rglob("*") if file.relative_to(folder).parts[0] not in (ORIGINALS, SAVE_WANTED)]
    return {file: file.stat().st_mtime for file in sorted(files) if not file.is_dir()}
