"""Schematics that are asked for by name, from a folder of the broker's."""

import re
from pathlib import Path

from minehive_game.buildings.formats.file_names import ENDINGS, file_in, without_stand_ins
from minehive_game.buildings.formats.words import without_force
from minehive_game.words.goals import BadGoal
from minehive_game.words.named_containers import split_sources
from minehive_proto.faults import Fault
from minehive_proto.hive.goals import MAX_SCHEMATIC_MEGABYTES, AskedGoal

MOST_NAMED = 8


def with_file_read(asked: AskedGoal, folder: Path | None) -> AskedGoal:
    """The goal as if the file, and what its words say about it, had been given as fields."""
    goal = asked.goal
    if goal.text and (text := without_stand_ins(goal.text)) != goal.text:
        goal = goal.model_copy(update={"text": text, "stand_ins": True})
    try:
        words, sources = split_sources(unforced := without_force(goal.text or ""))
        named = file_in(words)
    except BadGoal:  # whoever reads the words next says what is wrong with them
        named = None
    files = _files_in(folder) if named else []
    file = named and next((each for each in files if _plain(named.name) in map(_plain, (each.name, each.stem))), None)
    if not (named and file):
        if named and named.is_surely_one:
            raise Fault("invalid", f"There is no {named.name[:80]!r} among the schematics. {_advice(files, folder)}")
        return asked.model_copy(update={"goal": goal})
    if (is_forced := unforced != goal.text) and not asked.is_typed:
        raise Fault("invalid", "Only a person can force a building. Ask an operator to type the command.")
    fields = {
        "text": None,
        "schematic": _content(file),
        "corner": named.corner,
        "at": None if named.corner else goal.at,
        "rotate": named.degrees,
        "force": goal.force or is_forced,
        "sources": [*goal.sources, *sources],
    }
    return asked.model_copy(update={"goal": goal.model_copy(update=fields)})


def _files_in(folder: Path | None) -> list[Path]:
    """A name is only ever compared with these, and never made into a path."""
    try:
        return sorted(f for f in folder.iterdir() if f.suffix.lower() in ENDINGS and f.is_file()) if folder else []
    except OSError:
        return []


def _plain(name: str) -> str:
    return re.sub(r"[\s_,-]+", " ", name.lower())


def _content(file: Path) -> bytes:
    limit = MAX_SCHEMATIC_MEGABYTES * 1_000_000
    try:
        with file.open("rb") as opened:
            content = opened.read(limit + 1)
    except OSError as error:
        raise Fault("invalid", f"Cannot read {file.name}: {error.strerror}.") from None
    if len(content) > limit:
        raise Fault("invalid", f"{file.name} is larger than {MAX_SCHEMATIC_MEGABYTES} MB. Split it.")
    return content


def _advice(files: list[Path], folder: Path | None) -> str:
    """It may be read out in chat, so it does not give the folder's path."""
    if not folder:
        return "Set MINEHIVE_SCHEMATICS to the folder that has them."
    names = ", ".join(file.name for file in files[:MOST_NAMED]) + ", and more" * (len(files) > MOST_NAMED)
    return f"There are: {names}." if files else "Put the file into the folder schematics in the swarm's home."
