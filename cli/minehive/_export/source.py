"""Which commit of minehive this is. The build runs this file too, so it imports only Python's own modules."""

import json
import subprocess
from contextlib import suppress
from pathlib import Path
from typing import Any

BUILT_FROM = "built_from.json"
GIT_SECONDS = 10


def source() -> dict[str, Any]:
    """`commit`, and whether files were `modified` since. Both are None for a copy that was made without git."""
    with suppress(OSError, ValueError):
        return dict(json.loads(Path(__file__).with_name(BUILT_FROM).read_bytes()))
    return of_checkout(Path(__file__).parents[3]) or {"commit": None, "modified": None}


def of_checkout(root: Path) -> dict[str, Any] | None:
    """Git would also look in the folders above, which may be the user's own project."""
    if not ((root / ".git").exists() and (root / "cli" / "minehive").is_dir()):
        return None

    def git(*arguments: str) -> str:
        done = subprocess.run(["git", "-C", root, *arguments], capture_output=True, check=True, timeout=GIT_SECONDS)
        return done.stdout.decode(errors="replace").strip()

    try:
        changes = git("--no-optional-locks", "status", "--porcelain", "--untracked-files=no")
        return {"commit": git("rev-parse", "HEAD"), "modified": bool(changes)}
    except (OSError, subprocess.SubprocessError):
        return None
