"""Whether the disk that holds the swarm's data has room. A full one shows as all sorts of other failures."""

import os
import shutil
from dataclasses import dataclass
from pathlib import Path

FOLDER_SETTING = "MINEHIVE_DATA_FOLDER"
LOW_MEGABYTES = 500
# Postgres stops when it cannot add 16 MB to its log, so this leaves time to say so, and to save the world.
FULL_MEGABYTES = 50


@dataclass(frozen=True)
class Room:
    megabytes: int

    @property
    def is_low(self) -> bool:
        return self.megabytes < LOW_MEGABYTES

    @property
    def is_full(self) -> bool:
        return self.megabytes < FULL_MEGABYTES

    @property
    def complaint(self) -> str:
        """Nothing if there is room enough."""
        start = f"The disk with the swarm's data is {'full' if self.is_full else 'nearly full'}"
        advice = (
            "Free some space." if self.is_full else f"Free some space: the swarm needs {FULL_MEGABYTES} MB to work."
        )
        return f"{start} ({self.megabytes} MB free). {advice}" if self.is_low else ""


def room_in(folder: Path) -> Room:
    """The folder need not exist yet."""
    for path in (folder, *folder.parents):
        try:
            return Room(shutil.disk_usage(path).free // 10**6)
        except OSError:
            continue
    return Room(LOW_MEGABYTES)


def room_for_data() -> Room:
    """For a service, which is told where the data lies. One that is not told has nothing to report."""
    folder = os.environ.get(FOLDER_SETTING, "").strip()
    return room_in(Path(folder)) if folder else Room(LOW_MEGABYTES)


def blaming_a_full_disk(outage: str) -> str:
    """The sentence for an outage, unless a full disk is its likely cause."""
    room = room_for_data()
    return room.complaint if room.is_full else outage
