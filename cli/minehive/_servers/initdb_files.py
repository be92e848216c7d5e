"""initdb writes its own folder's path into SQL, where a name such as Jörg in a legacy code page is no valid UTF-8."""

import os
import re
import secrets
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from minehive._processes.process import unprivileged_account


def share_folder(programs: Path) -> Path | None:
    """Where initdb finds its input files."""
    command = [str(programs / "initdb"), "--show", "-D", "unused"]
    shown = subprocess.run(command, capture_output=True, check=False, cwd=programs.anchor, **unprivileged_account())
    if not (found := re.search(rb"^share_path=(.+?)\r?$", shown.stderr + shown.stdout, re.MULTILINE)):
        return None
    return Path(found[1].decode("mbcs") if sys.platform == "win32" else os.fsdecode(found[1]))


@contextmanager
def ascii_input_files(programs: Path) -> Iterator[list[str]]:
    """The options that point initdb at a copy of those files under an ASCII path, if it needs one."""
    if str(programs).isascii() or not (share := share_folder(programs)):
        yield []
        return
    # The user's own temporary folder has the user's name in it too.
    parent = os.environ.get("PROGRAMDATA", "C:/ProgramData") if sys.platform == "win32" else "/tmp"
    copy = Path(parent, f"minehive-{secrets.token_hex(8)}")
    copy.mkdir()
    try:
        copy.chmod(0o755)
        for file in filter(Path.is_file, share.iterdir()):
            shutil.copy(file, copy)
        yield ["-L", str(copy)]
    finally:
        shutil.rmtree(copy, ignore_errors=True)
