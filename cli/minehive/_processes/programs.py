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
from minehive._processes import installers
from minehive._processes.process import is_root, unprivileged_account

OLDEST_NODE = (22, 13)  # from there on, require() takes ES modules
OLDEST_POSTGRES = (14, 0)
OLDEST_NATS = (2, 9)
FINISHED = ".finished"
NATS_BY_HAND = (
    "You can also put nats-server on PATH yourself: with `brew install nats-server` on macOS, or from "
    "https://github.com/nats-io/nats-server/releases."
)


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


def _bundled() -> tuple[Path, Path] | None:
    """The container image brings Node and its packages, and has neither npm nor a cache that lasts."""
    node, packages = os.environ.get("NODE_BIN"), os.environ.get("MINEHIVE_NODE_MODULES")
    if node and packages and Path(node).is_file() and Path(packages, "mineflayer").is_dir():
        return Path(node), Path(packages)
    return None


def find_node() -> Path | None:
    if bundled := _bundled():
        return bundled[0]
    for node in _programs_named("node", os.get_exec_path()):
        if shutil.which("npm", path=node.parent) and version_of(node) >= OLDEST_NODE:
            return node
    return _cached(f"node-{OLDEST_NODE[0]}", "node")


def provide_node() -> Path:
    if node := find_node():
        return node
    install = partial(installers.from_conda_forge, f"nodejs={OLDEST_NODE[0]}")
    return program_in(installed(f"node-{OLDEST_NODE[0]}", "Node.js", install), "node")


def npm_manifests() -> dict[str, bytes]:
    package = resources.files("minehive_npm")
    return {name: package.joinpath(name).read_bytes() for name in ("package.json", "package-lock.json")}


def _npm_folder_name() -> str:
    return f"npm-{hashlib.sha256(b''.join(npm_manifests().values())).hexdigest()[:12]}"


def find_node_modules() -> Path | None:
    if bundled := _bundled():
        return bundled[1]
    folder = cache_folder() / _npm_folder_name()
    return folder / "node_modules" if (folder / FINISHED).exists() else None


def provide_node_modules(node: Path) -> Path:
    if node_modules := find_node_modules():
        return node_modules
    install = partial(installers.from_npm, node, npm_manifests())
    return installed(_npm_folder_name(), "the Minecraft libraries", install) / "node_modules"


def provide_dev_node_modules(node: Path) -> Path:
    """A second set, with the linter, the type checker and the test libraries, which no swarm ever sees."""
    install = partial(installers.from_npm, node, npm_manifests(), dev=True)
    return installed(f"{_npm_folder_name()}-dev", "the JavaScript checkers", install) / "node_modules"


def find_postgres(major: int | None) -> Path | None:
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    cached = [program_in(mark.parent, "postgres").parent for mark in cache_folder().glob(f"postgres*/{FINISHED}")]
    for found in _programs_named("postgres", [*os.get_exec_path(), *debian, *cached]):
        postgres = found.resolve()
        version = version_of(postgres, unprivileged=True)
        is_whole = all(shutil.which(tool, path=postgres.parent) for tool in ("initdb", "pg_isready"))
        if is_whole and version >= OLDEST_POSTGRES and major in (None, version[0]):
            return postgres.parent
    return None


def provide_postgres(major: int | None) -> Path:
    if folder := find_postgres(major):
        return folder
    name, spec = (f"postgres-{major}", f"postgresql={major}") if major else ("postgres", "postgresql")
    return program_in(installed(name, "PostgreSQL", partial(installers.from_conda_forge, spec)), "postgres").parent


def find_nats_server() -> Path | None:
    for server in _programs_named("nats-server", [*os.get_exec_path(), "/usr/sbin"]):
        if version_of(server) >= OLDEST_NATS:
            return server
    return _cached("nats-server", "nats-server")


def provide_nats_server() -> Path:
    if server := find_nats_server():
        return server
    return program_in(installed("nats-server", "nats-server", _install_nats_server), "nats-server")


def _install_nats_server(folder: Path) -> None:
    try:
        installers.from_conda_forge("nats-server", folder)
    except Problem as problem:
        if not shutil.which("apt-get"):
            raise Problem(f"{problem}\n{NATS_BY_HAND}") from problem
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


def _cached(name: str, program: str) -> Path | None:
    folder = cache_folder() / name
    return program_in(folder, program) if (folder / FINISHED).exists() else None


def _programs_named(name: str, folders: Iterable[str | Path]) -> Iterator[Path]:
    return (Path(found).absolute() for folder in folders if (found := shutil.which(name, path=folder)))


def program_in(prefix: Path, name: str) -> Path:
    """Where conda-forge (on Unix and Windows) and Debian put programs."""
    for program in _programs_named(
        name, (prefix / part for part in ("bin", "Library/bin", ".", "usr/sbin", "usr/bin"))
    ):
        return program
    raise Problem(f"{name} is missing from {prefix}. Delete that folder and try again.")


def version_of(program: Path, *, unprivileged: bool = False) -> tuple[int, int]:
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
