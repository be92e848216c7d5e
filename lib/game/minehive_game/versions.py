"""The game versions we can play, and their protocol numbers. Both follow from the pinned npm libraries."""

import re
from functools import cache

from minehive_game import npm_files

# Our own corrections of the game data go no further back.
OLDEST = "1.20"

_NUMBERED = re.compile(r"(?<![0-9.])[0-9]+(?:\.[0-9]+){1,2}")


class UnsupportedVersion(ValueError):
    pass


@cache
def protocols() -> dict[str, int]:
    """The protocol number of every known version, newest first."""
    rows = npm_files.read("pc/common/protocolVersions.json")
    return {row["minecraftVersion"]: row["version"] for row in rows if row.get("usesNetty")}


@cache
def supported() -> tuple[str, ...]:
    """One per protocol number, oldest first, as mineflayer names those that it was tested with."""
    tested = dict.fromkeys(_NUMBERED.findall(npm_files.read_text("mineflayer/lib/version.js")))
    return tuple(version for version in tested if protocols().get(version, 0) >= protocols()[OLDEST])


def supported_range() -> str:
    return f"{OLDEST} to {supported()[-1]}"


def for_protocol(number: int | None) -> str | None:
    return next((version for version in supported() if protocols()[version] == number), None)


def named_in(text: str) -> list[str]:
    """The known releases that a server's own words mention."""
    return [version for version in _NUMBERED.findall(text) if version in protocols()]


def is_too_new(version: str) -> bool:
    return protocols()[version] > protocols()[supported()[-1]]


def resolve(version: str) -> str:
    """The supported version that speaks the same protocol: 1.21.7 gives 1.21.8."""
    found = for_protocol(protocols().get(version.strip()))
    if found is None:
        raise UnsupportedVersion(
            f"Minecraft {version[:40]!r} is not supported. Use a release from {supported_range()}."
        )
    return found
