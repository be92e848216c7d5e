"""The three sources of programs: conda-forge, Debian's archive and npm. Each fills a folder."""

import asyncio
import contextlib
import os
import shutil
import tempfile
from collections.abc import Mapping
from pathlib import Path

from minehive._errors import Problem
from minehive._processes.process import Launch, run_to_end


def from_conda_forge(spec: str, folder: Path) -> None:
    import rattler  # slow to import, and needed only once per machine

    downloads = folder / "downloads"

    async def install() -> None:
        gateway = rattler.Gateway(cache_dir=folder.parent / "conda-index")
        records = await rattler.solve(
            ["conda-forge"], [spec], gateway=gateway, virtual_packages=rattler.VirtualPackage.detect()
        )
        await rattler.install(records, folder, cache_dir=downloads, show_progress=False)

    try:
        asyncio.run(install())
    except Exception as error:  # rattler's errors share no base class
        raise Problem(f"conda-forge did not provide {spec}: {str(error).strip()[:400]}") from error
    shutil.rmtree(downloads, ignore_errors=True)


def from_debian(package: str, folder: Path) -> None:
    """Unpack a package without installing it, which needs no root."""
    with tempfile.TemporaryDirectory(dir=folder) as name:
        scratch = Path(name)

        def run(*command: str | Path) -> None:
            run_to_end(Launch(str(command[0]), command, os.environ, cwd=scratch), folder.parent / "logs")

        try:
            run("apt-get", "download", package)
        except Problem:
            # The system's package lists are missing or stale: fetch private ones.
            (scratch / "lists" / "partial").mkdir(parents=True)
            private = ["-o", f"Dir::State::Lists={scratch / 'lists'}", "-o", f"Dir::Cache={scratch}"]
            with contextlib.suppress(Problem):  # one broken source fails the update, though the others were read
                run("apt-get", *private, "update")
            run("apt-get", *private, "download", package)
        run("dpkg-deb", "--extract", next(scratch.glob("*.deb")), folder)


def from_npm(node: Path, manifests: Mapping[str, bytes], folder: Path, *, dev: bool = False) -> None:
    for name, content in manifests.items():
        (folder / name).write_bytes(content)
    environment = {**os.environ, "PATH": os.pathsep.join([str(node.parent), *os.get_exec_path()])}
    npm = shutil.which("npm", path=environment["PATH"]) or "npm"
    choice = "--include=dev" if dev else "--omit=dev"
    command = [npm, "ci", choice, "--ignore-scripts", "--no-audit", "--no-fund", "--no-update-notifier"]
    run_to_end(Launch("npm", command, environment, cwd=folder), folder.parent / "logs")
