"""Finds Node, Postgres, nats-server and the npm packages, and installs what is missing once per machine."""

import hashlib
import os
import re
import shutil
import subprocess
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from importlib import resources
from pathlib import Path

import platformdirs
from filelock import FileLock
from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

from minehive._console import err, tell
from minehive._errors import Problem
from minehive._launcher import installers
from minehive._launcher.process import is_root, unprivileged_account

OLDEST_NODE = (22, 0)
OLDEST_POSTGRES = (14, 0)
OLDEST_NATS = (2, 9)
FINISHED = ".finished"


@dataclass(frozen=True)
class Programs:
    node: Path
    node_modules: Path
    postgres: Path  # the folder with postgres, initdb and pg_isready
    nats_server: Path

    def node_settings(self) -> dict[str, str]:
        return node_settings(self.node, self.node_modules)


def provide(postgres_major: int | None = None) -> Programs:
    """`postgres_major` is the version that made an existing database; no other can open it."""
    node = provide_node()
    return Programs(node, provide_node_modules(node), provide_postgres(postgres_major), provide_nats_server())


def node_settings(node: Path, node_modules: Path) -> dict[str, str]:
    return {"NODE_BIN": str(node), "NODE_PATH": str(node_modules), "MINEHIVE_NODE_MODULES": str(node_modules)}


def cache_folder() -> Path:
    # Root's own cache lies in its home, which the account that runs Postgres cannot enter.
    locate = platformdirs.site_cache_path if is_root() else platformdirs.user_cache_path
    return locate("minehive", appauthor=False)


def provide_node() -> Path:
    for node in _programs_named("node", os.get_exec_path()):
        if shutil.which("npm", path=node.parent) and _version(node) >= OLDEST_NODE:
            return node
    install = partial(installers.from_conda_forge, f"nodejs={OLDEST_NODE[0]}")
    return program_in(installed(f"node-{OLDEST_NODE[0]}", "Node.js", install), "node")


def provide_node_modules(node: Path) -> Path:
    package = resources.files("minehive_npm")
    manifests = {name: package.joinpath(name).read_bytes() for name in ("package.json", "package-lock.json")}
    digest = hashlib.sha256(b"".join(manifests.values())).hexdigest()[:12]
    install = partial(installers.from_npm, node, manifests)
    return installed(f"npm-{digest}", "the Minecraft libraries", install) / "node_modules"


def provide_postgres(major: int | None) -> Path:
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    cached = [program_in(mark.parent, "postgres").parent for mark in cache_folder().glob(f"postgres*/{FINISHED}")]
    for found in _programs_named("postgres", [*os.get_exec_path(), *debian, *cached]):
        postgres = found.resolve()
        version = _version(postgres, unprivileged=True)
        is_whole = all(shutil.which(tool, path=postgres.parent) for tool in ("initdb", "pg_isready"))
        if is_whole and version >= OLDEST_POSTGRES and major in (None, version[0]):
            return postgres.parent
    name, spec = (f"postgres-{major}", f"postgresql={major}") if major else ("postgres", "postgresql")
    return program_in(installed(name, "PostgreSQL", partial(installers.from_conda_forge, spec)), "postgres").parent


def provide_nats_server() -> Path:
    for server in _programs_named("nats-server", [*os.get_exec_path(), "/usr/sbin"]):
        if _version(server) >= OLDEST_NATS:
            return server
    return program_in(installed("nats-server", "nats-server", _install_nats_server), "nats-server")


def _install_nats_server(folder: Path) -> None:
    try:
        installers.from_conda_forge("nats-server", folder)
    except Problem:
        if not shutil.which("apt-get"):
            raise
        installers.from_debian("nats-server", folder)


def installed(name: str, title: str, install: Callable[[Path], None]) -> Path:
    """A folder of the cache, filled under a lock. It counts only once it is marked as finished."""
    folder = cache_folder() / name
    if (folder / FINISHED).exists():
        return folder
    tell(f"Installing {title} into {folder}. This happens once per machine.")
    columns = TextColumn(title), BarColumn(), TimeElapsedColumn()
    umask = os.umask(0o022)  # another account may have to run these programs
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with Progress(*columns, console=err, transient=True, disable=not err.is_terminal) as progress:
            progress.add_task(title, total=None)
            with FileLock(folder.parent / f"{name}.lock"):
                if not (folder / FINISHED).exists():
                    shutil.rmtree(folder, ignore_errors=True)
                    folder.mkdir(exist_ok=True)
                    install(folder)
                    (folder / FINISHED).touch()
    except (Problem, OSError) as error:
        raise Problem(
            f"Could not install {title}: {error}\nCheck the network and the free disk space, then try again."
        ) from error
    finally:
        os.umask(umask)
    return folder


def _programs_named(name: str, folders: Iterable[str | Path]) -> Iterator[Path]:
    return (Path(found).absolute() for folder in folders if (found := shutil.which(name, path=folder)))


def program_in(prefix: Path, name: str) -> Path:
    """Where conda-forge (on Unix and Windows) and Debian put programs."""
    for program in _programs_named(
        name, (prefix / part for part in ("bin", "Library/bin", ".", "usr/sbin", "usr/bin"))
    ):
        return program
    raise Problem(f"{name} is missing from {prefix}. Delete that folder and try again.")


def _version(program: Path, *, unprivileged: bool = False) -> tuple[int, int]:
    """Major and minor version, or zeros if the program does not run."""
    account = unprivileged_account() if unprivileged else {}
    try:
        answer = subprocess.run(
            [program, "--version"], capture_output=True, timeout=60, check=True, cwd=program.anchor, **account
        )
    except (OSError, subprocess.SubprocessError):
        return 0, 0
    found = re.search(rb"(\d+)\.(\d+)", answer.stdout)
    return (int(found[1]), int(found[2])) if found else (0, 0)
