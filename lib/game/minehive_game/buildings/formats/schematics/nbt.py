"""A file's bytes as NBT, within limits."""

import gzip
import io
import zlib
from collections.abc import Mapping
from typing import Any

import nbtlib

from minehive_game.words.goals import BadGoal

MAX_UNPACKED_MEGABYTES = 64
# A structure file takes 15 for each cell. They bound the memory that its tags take.
MAX_READS = 3_000_000
TORN = "The file is damaged or cut short. Download or save it again."

Tags = Mapping[str, Any]


class _StrictStream(io.BytesIO):
    """nbtlib takes the end of a file for zeros, and would go on reading a torn list for hours."""

    reads = 0

    def read(self, size: int | None = -1, /) -> bytes:
        self.reads += 1
        if self.reads > MAX_READS:
            raise BadGoal("The file holds too many entries. Save it without entities, or as a .schem or .litematic.")
        if len(data := super().read(size)) != size:
            raise BadGoal(TORN)
        return data


def read_nbt(content: bytes) -> Tags:
    """Raises BadGoal."""
    most = MAX_UNPACKED_MEGABYTES * 2**20
    try:
        unpacked = gzip.GzipFile(fileobj=io.BytesIO(content)).read(most + 1) if content[:1] == b"\x1f" else content
        if len(unpacked) > most:
            raise BadGoal(f"The file unpacks to over {MAX_UNPACKED_MEGABYTES} MB. Save a smaller part of the building.")
        root: Tags = nbtlib.File.parse(_StrictStream(unpacked))
    except BadGoal:
        raise
    except (OSError, EOFError, zlib.error, LookupError, TypeError, ValueError, RecursionError):
        raise BadGoal(TORN) from None
    return root
