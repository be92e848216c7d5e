"""Memories that `minehive import` has left in the home, for `up` to hand to their bots once."""

from collections.abc import Collection
from pathlib import Path

from pydantic import ValidationError

from minehive._console import tell, warn
from minehive._errors import Problem
from minehive._inputs.json_file import read_json
from minehive._remote.api import Api
from minehive_proto.brain.memories import Memory
from minehive_proto.faults import explain


def memory_file(home: Path, name: str) -> Path:
    return home / "memories" / f"{name.lower()}.json"


def hand_over_memories(api: Api, home: Path, names: Collection[str]) -> None:
    for name in names:
        file = memory_file(home, name)
        try:
            if file.is_file():
                _hand_over(api, name, file)
        except (Problem, ValidationError) as error:
            cause = explain(error) if isinstance(error, ValidationError) else error
            warn(file, f"{name} did not get this memory; the next start tries again. {cause}")


def _hand_over(api: Api, name: str, file: Path) -> None:
    imported = Memory.model_validate(read_json(file, max_megabytes=60))
    if api.ask(Memory, "GET", f"/v1/agents/{name}/memory") == Memory():
        api.send("PUT", f"/v1/agents/{name}/memory", imported.model_dump())
        file.unlink()
        tell(f"{name} has its memory from Mindcraft.")
    else:
        kept = file.replace(file.with_suffix(".unused"))
        tell(f"{name} has a memory already, and keeps it. The one from Mindcraft is in {kept}.", "yellow")
