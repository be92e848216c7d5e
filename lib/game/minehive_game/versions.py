"""The game versions we can play, and their protocol numbers."""

from functools import cache

from minehive_game import files

# One per protocol number, as the pinned mineflayer names them.
SUPPORTED = (
    *("1.20.1", "1.20.2", "1.20.4", "1.20.6"),
    *("1.21.1", "1.21.3", "1.21.4", "1.21.5", "1.21.6", "1.21.8", "1.21.9", "1.21.11"),
    "26.1",
)
SUPPORTED_RANGE = f"1.20 to {SUPPORTED[-1]}"


class UnsupportedVersion(ValueError):
    pass


@cache
def protocols() -> dict[str, int]:
    """The protocol number of every known version, newest first."""
    rows = files.read("pc/common/protocolVersions.json")
    return {row["minecraftVersion"]: row["version"] for row in rows if row.get("usesNetty")}


def for_protocol(number: int | None) -> str | None:
    return next((version for version in SUPPORTED if protocols()[version] == number), None)


def resolve(version: str) -> str:
    """The supported version that speaks the same protocol: 1.21.7 gives 1.21.8."""
    found = for_protocol(protocols().get(version.strip()))
    if found is None:
        raise UnsupportedVersion(f"Minecraft {version[:40]!r} is not supported. Use a release from {SUPPORTED_RANGE}.")
    return found
