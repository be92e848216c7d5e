"""Tells of stored secrets that no key opens."""

from collections.abc import Sequence
from pathlib import Path

from minehive._console import tell
from minehive._home import secrets_key

MAX_TOLD = 50


def tell_of_lost_secrets(sentences: Sequence[str], home: Path | None) -> None:
    """Under Compose there is no home."""
    if not sentences:
        return
    place = f"as a line of {home / secrets_key.FILE_NAME}" if home else f"as {secrets_key.SETTING} in .env"
    tell(
        f"The key for some stored secrets is missing or wrong. They are kept as they are, and all else works. "
        f"If you still have that key, add it {place} and start again. Otherwise enter these again:",
        "red",
    )
    for sentence in sentences[:MAX_TOLD]:
        tell(f"  {sentence}", "red")
    if len(sentences) > MAX_TOLD:
        tell(f"  And {len(sentences) - MAX_TOLD} more, which `minehive doctor` lists while the swarm runs.", "red")
