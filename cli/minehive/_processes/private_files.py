"""Files that only their owner may read."""

import os
import secrets
from pathlib import Path


def write_private(path: Path, text: str) -> None:
    draft = path.with_suffix(".new")
    with open(draft, "w", encoding="utf-8", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())  # or a power cut could leave an empty key
    draft.replace(path)


def new_secret() -> str:
    return secrets.token_hex(24)


def read_secret(path: Path) -> str:
    """The secret in a file, or nothing if there is none yet."""
    return path.read_text(encoding="utf-8-sig").strip() if path.exists() else ""


def kept_secret(path: Path) -> str:
    """The secret in a file, which is generated on first use."""
    if not read_secret(path):
        write_private(path, new_secret())
    return read_secret(path)
