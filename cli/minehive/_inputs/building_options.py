"""What --blueprint and the options beside it ask for, as the fields of a goal."""

import base64
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from minehive._errors import BadInput
from minehive._inputs.blueprint_file import read_blueprint
from minehive._inputs.json_file import check_length, read_bytes
from minehive._inputs.points import point_of
from minehive_game.buildings.footprint import moved_to
from minehive_game.buildings.formats.minecollab import as_minecollab
from minehive_proto.hive.goals import MAX_SCHEMATIC_MEGABYTES

# gzip, NBT, zip and Bedrock's structures. The broker says which of them it reads.
_NO_TEXT = (b"\x1f\x8b", b"\n\0", b"PK\3\4")


@dataclass(frozen=True)
class BuildingOptions:
    file: Path | None
    task_id: str | None
    at: str | None
    degrees: int
    swaps: list[str]

    def fields(self) -> dict[str, Any]:
        """Raises BadInput."""
        if not self.file:
            if self.task_id or self.at or self.degrees or self.swaps:
                raise BadInput(
                    '--id, --at, --rotate and --replace go with --blueprint. In words, write "a hut at 10 64 -3".'
                )
            return {}
        if self.degrees % 90:
            raise BadInput("--rotate takes 90, 180 or 270, for a turn clockwise.")
        corner = point_of("--at", self.at) if self.at else None
        altered = {"rotate": self.degrees % 360, "replace": self._swaps()}
        content = read_bytes(self.file, max_megabytes=100)
        if not content.startswith(_NO_TEXT):
            read = read_blueprint(content, self.file, self.task_id)
            return altered | {"blueprint": as_minecollab(moved_to(read, corner) if corner else read).model_dump()}
        if self.task_id:
            raise BadInput(f"--id picks a task from a JSON file, and {self.file} is none. Leave it out.")
        check_length(content, self.file, MAX_SCHEMATIC_MEGABYTES)
        return altered | {"schematic": base64.b64encode(content).decode(), "corner": corner and dict(corner)}

    def _swaps(self) -> dict[str, str]:
        swaps: dict[str, str] = {}
        for text in self.swaps:
            old, _, new = (part.strip().lower() for part in text.partition("="))
            if not (old and new):
                raise BadInput(f"--replace takes OLD=NEW, such as oak=spruce, and {text.strip()[:60]!r} is not that.")
            if swaps.setdefault(old, new) != new:
                raise BadInput(f"--replace names {old[:60]} twice. Keep one.")
        return swaps
