"""The key that encrypts the secrets in a home's database. It lies in a file beside that database, never in it."""

import re
from collections.abc import Sequence
from pathlib import Path

from minehive import _settings
from minehive._console import tell
from minehive._errors import BadInput
from minehive._processes.private_files import new_secret, write_private

SETTING = "MINEHIVE_SECRETS_KEY"
FILE_NAME = "secrets.key"
MAX_TOLD = 50
_KEY = re.compile("[!-~]{32,}")
_RULE = "A key is a random text of at least 32 characters, without spaces."


def known_keys(home: Path) -> str:
    """Those of the setting and of the file, as the gateway takes them. There may be none."""
    file = home / FILE_NAME
    given = checked_keys(_settings.text(SETTING))
    content = file.read_bytes() if file.exists() else b""
    # Windows PowerShell appends in UTF-16.
    kept = re.sub(rb"\xef\xbb\xbf|\xff\xfe|\x00", b"", content).decode("latin-1").split()
    if content.strip() and not any(map(_KEY.fullmatch, kept)):
        raise BadInput(
            f"{file} holds no key. {_RULE} Put the right file back. If that is lost, move this one away: "
            "the next start then names the secrets that have to be entered again, and keeps everything else."
        )
    return " ".join(dict.fromkeys([*given, *filter(_KEY.fullmatch, kept)]))


def checked_keys(setting: str) -> list[str]:
    if not all(map(_KEY.fullmatch, setting.split())):
        raise BadInput(f"{SETTING} is not a key. {_RULE}")
    return setting.split()


def kept_keys(home: Path) -> str:
    """A home without a key gets one. What a lost key encrypted stays as it is, for when that key turns up."""
    if not known_keys(home):
        write_private(home / FILE_NAME, new_secret() + "\n")
    return known_keys(home)


def tell_of_lost_secrets(sentences: Sequence[str], home: Path | None) -> None:
    """Under Compose there is no home."""
    if not sentences:
        return
    place = f"as a line of {home / FILE_NAME}" if home else f"as {SETTING} in .env"
    tell(
        f"The key for some stored secrets is missing or wrong. They are kept as they are, and all else works. "
        f"If you still have that key, add it {place} and start again. Otherwise enter these again:",
        "red",
    )
    for sentence in sentences[:MAX_TOLD]:
        tell(f"  {sentence}", "red")
    if len(sentences) > MAX_TOLD:
        tell(f"  And {len(sentences) - MAX_TOLD} more, which `minehive doctor` lists while the swarm runs.", "red")
