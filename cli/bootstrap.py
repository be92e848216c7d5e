"""Sets up a checkout's locked environment with uv, for ./minehive and ./check. It uses the standard library only."""

import hashlib
import os
import re
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parents[1]
ENVIRONMENT = ROOT / ".venv"
UV_FOLDER = ROOT / ".uv"
UV_REQUIREMENT = "uv==0.13.15"
LOCK = ROOT / "requirements.lock"
DEV_LOCK = ROOT / "requirements-dev.lock"
SCRIPTS = "Scripts" if sys.platform == "win32" else "bin"
PYTHON = ENVIRONMENT / SCRIPTS / ("python.exe" if sys.platform == "win32" else "python")
_STAMP = ENVIRONMENT / "minehive-stamp"


def enter(arguments: list[str], *, dev: bool) -> NoReturn:
    """Become the environment's Python, with these arguments."""
    if not _is_current(dev):
        try:
            with _one_at_a_time():
                if not _is_current(dev):
                    _install(DEV_LOCK if dev else LOCK)
        except (OSError, subprocess.CalledProcessError) as error:
            sys.exit(f"Could not set up {ENVIRONMENT}. {_explained(error)}")
        except KeyboardInterrupt:
            sys.exit(130)
    if sys.platform == "win32":
        sys.exit(subprocess.call([PYTHON, *arguments]))
    os.execv(PYTHON, [str(PYTHON), *arguments])


def uv() -> str:
    """uv from PATH, or else a private copy."""
    search = os.pathsep.join(map(str, [*os.get_exec_path(), UV_FOLDER / "bin", UV_FOLDER / SCRIPTS]))
    if not shutil.which("uv", path=search):
        pip = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", UV_REQUIREMENT]
        if _succeeds(sys.executable, "-m", "pip", "--version"):
            _run(sys.executable, *pip, "--upgrade", "--target", UV_FOLDER)
        elif _succeeds(sys.executable, "-m", "venv", UV_FOLDER):
            _run(UV_FOLDER / SCRIPTS / "python", *pip)
    return shutil.which("uv", path=search) or sys.exit(
        "This Python has neither pip nor venv. Install uv, or on Debian and Ubuntu the package python3-venv."
    )


def _install(lock: Path) -> None:
    print(f"Installing the Python packages into {ENVIRONMENT}. This happens once.", file=sys.stderr)
    _STAMP.unlink(missing_ok=True)
    program = [uv(), *([] if sys.stderr.isatty() else ["--quiet"])]
    if not _is_supported(PYTHON):
        # Given a range of versions, uv finds such a Python on the machine or downloads one.
        wanted = sys.executable if _is_supported(sys.executable) else _supported_pythons()
        _run(*program, "venv", "--clear", "--python", wanted, ENVIRONMENT)
    into = ["--python", str(PYTHON), "--compile-bytecode"]
    _run(*program, "pip", "sync", *into, "--require-hashes", lock)
    _run(*program, "pip", "install", *into, "--no-deps", "--editable", ROOT)
    _STAMP.write_text(_fingerprint(lock))


def _supported_pythons() -> str:
    return str(tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["requires-python"])


def _is_supported(python: str | Path) -> bool:
    oldest, too_new = (int(minor) for minor in re.findall(r"3\.(\d+)", _supported_pythons()))
    test = f"import sys; sys.exit(sys.version_info.minor not in range({oldest}, {too_new}))"
    return Path(python).exists() and _succeeds(python, "-c", test)


def _explained(error: OSError | subprocess.CalledProcessError) -> str:
    if isinstance(error, OSError):
        return f"{error}\nCheck that you may write there."
    if _supported_pythons() in error.cmd:
        return f"minehive needs Python {_supported_pythons()}, and none could be found or downloaded. Install one."
    return "The installer has said why, above. docs/install.md lists the systems that the packages exist for."


def _is_current(dev: bool) -> bool:
    locks = [DEV_LOCK] if dev else [LOCK, DEV_LOCK]
    return PYTHON.exists() and _STAMP.exists() and _STAMP.read_text() in map(_fingerprint, locks)


def _fingerprint(lock: Path) -> str:
    # The npm files are copied into the environment, and the editable install knows where the checkout lies.
    files = [lock, ROOT / "pyproject.toml", ROOT / "package.json", ROOT / "package-lock.json"]
    return hashlib.sha256(b"".join([bytes(ROOT), *(file.read_bytes() for file in files)])).hexdigest()


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    with Path(__file__).open("rb") as this_file:
        if sys.platform != "win32":
            import fcntl

            fcntl.flock(this_file, fcntl.LOCK_EX)
        yield


def _run(*command: str | Path) -> None:
    # Standard output is kept for the command's results.
    subprocess.run(
        command, cwd=ROOT, stdout=sys.stderr, check=True, env=os.environ | {"PIP_ROOT_USER_ACTION": "ignore"}
    )


def _succeeds(*command: str | Path) -> bool:
    return subprocess.run(command, capture_output=True, check=False).returncode == 0
