"""A trip between two places of a save."""

import os
import subprocess
from pathlib import Path

from pydantic import BaseModel, TypeAdapter

from benchmarks.errands import Cell
from minehive._processes.programs import provide


class End(BaseModel):
    kind: str
    cell: Cell


class Trip(BaseModel):
    start: End
    end: End

    @property
    def kinds(self) -> set[str]:
        return {self.start.kind, self.end.kind}

    def __str__(self) -> str:
        return f"{self.start.kind} {self.start.cell} to {self.end.kind} {self.end.cell}"


def draw(save: Path, count: int, seed: int) -> list[Trip]:
    programs = provide()
    command = [programs.node, Path(__file__).with_name("draw.js"), save, str(count), str(seed)]
    drawn = subprocess.run(command, env=os.environ | programs.node_settings(), stdout=subprocess.PIPE, check=True)
    return TypeAdapter(list[Trip]).validate_json(drawn.stdout)
