"""What Postgres needs on Windows alone. Elsewhere these change nothing."""

import ctypes
import getpass
import subprocess
import sys
from pathlib import Path


def is_administrator() -> bool:
    if sys.platform != "win32":
        return False
    return bool(ctypes.windll.shell32.IsUserAnAdmin())


def short_path(path: Path) -> Path:
    """Postgres reads its arguments in the ANSI code page. A folder's old 8.3 name, if the disk keeps one, is ASCII."""
    if sys.platform == "win32" and not str(path).isascii():
        name = ctypes.create_unicode_buffer(32_768)
        if ctypes.windll.kernel32.GetShortPathNameW(str(path), name, len(name)):
            return Path(name.value)
    return path


def open_to_own_account(folder: Path) -> None:
    """What an administrator makes belongs to the administrators' group, which Postgres leaves when it starts."""
    if sys.platform == "win32" and is_administrator():
        subprocess.run(["icacls", folder, "/grant", f"{getpass.getuser()}:(OI)(CI)F"], capture_output=True, check=False)
