"""Backups of the swarm of `minehive up`."""

import os
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import make_url

from minehive import _settings
from minehive._backup import archive, contents, home_files, worlds
from minehive._console import tell
from minehive._errors import BadInput, Problem
from minehive._export.setup import running_setup
from minehive._home import secrets_key, swap
from minehive._home.home import Home
from minehive._processes.environment import without_secrets
from minehive._processes.ports import Ports
from minehive._processes.programs import provide_postgres
from minehive._processes.supervisor import Supervisor
from minehive._servers.postgres import Postgres
from minehive_service.disk import room_in
from minehive_store.encryption import Keyring

UNDER_COMPOSE = "Under Compose, run: docker compose run --rm backup minehive {} FILE"


def back_up(file: Path, home: Home) -> list[str]:
    _refuse_another_swarm(home, "backup")
    if home.is_claimed():
        port = Postgres.running_port(home.folder)
        if not home.running_url() or not port:
            raise Problem(f"The swarm in {home.folder} is starting, stopping or being restored. Try again in a moment.")
        if not running_setup(home).get("settings", {}).get("server"):
            worlds.ask_for_a_fresh_save(home.folder)
        return contents.write(file, Postgres(home.folder, port).url, home.folder, _keyring(home))
    if not (home.folder / "postgres" / "data").exists() and not (home.folder / swap.WORK).exists():
        raise BadInput(f"No swarm has stored anything in {home.folder}. {UNDER_COMPOSE.format('backup')}")
    with home.claim():
        return _back_up_at_rest(file, home)


def restore(file: Path, home: Home) -> contents.Restored:
    _refuse_another_swarm(home, "restore")
    keyring = Keyring(secrets_key.known_keys(home.folder))
    if archive.is_postgres_dump(file):
        return _replace(home, lambda _, url: _load_dump(file, url), dropped=())
    with contents.checked(file) as backup:

        def fill(staging: Path, url: str) -> list[str]:
            return contents.load(backup, url, keyring) + home_files.unpack(
                backup.members, staging, home.folder, keyring
            )

        return _replace(home, fill, home_files.STATE)


def _replace(home: Home, fill: Callable[[Path, str], list[str]], dropped: tuple[str, ...]) -> contents.Restored:
    """The new database is built beside the old one, which may well be too damaged to start."""
    if home.is_claimed():
        raise Problem(f"A swarm is running with its data in {home.folder}. Stop it with Ctrl-C, then restore.")
    with home.claim(), swap.staging_in(home.folder) as staging:
        if (room := room_in(home.folder)).is_full:
            raise Problem(f"{room.complaint} Nothing was changed.")
        try:
            with _postgres(staging, home) as url:
                lost = fill(staging, url)
        except OSError as error:
            raise Problem(f"Cannot restore into {home.folder}: {error.strerror}. Nothing was changed.") from None
        former = _keep_the_former(home)
        # The events come back from the outboxes.
        swap.decide(home.folder, ("nats", *dropped), keep_in=None if former.is_file() else former)
    return contents.Restored(lost, former if former.exists() else None)


def _keep_the_former(home: Home) -> Path:
    """A backup of it, or else the name of a folder to move it to."""
    folder = home.folder / "backups" / contents.name_for_the_former()
    if not (home.folder / "postgres" / "data").exists():
        return folder
    folder.parent.mkdir(exist_ok=True)
    try:
        _back_up_at_rest(folder.with_suffix(".backup"), home)
    except (Problem, ValueError):
        tell("The present data cannot be backed up, so its files are set aside as they are.", "yellow")
        return folder
    return folder.with_suffix(".backup")


def _back_up_at_rest(file: Path, home: Home) -> list[str]:
    with _postgres(home.folder, home) as url:
        return contents.write(file, url, home.folder, _keyring(home))


@contextmanager
def _postgres(folder: Path, home: Home) -> Iterator[str]:
    programs = provide_postgres(Postgres.major_version(folder))
    with Ports() as ports, Supervisor(home.folder, home.logs) as supervisor:
        postgres = Postgres(folder, ports.take(None, ""))
        postgres.start(supervisor, programs, durable=True)
        yield postgres.url


def _load_dump(file: Path, url: str) -> list[str]:
    """One that pg_dump made, as the manual once advised. It holds the database alone."""
    address = make_url(url)
    login = {"PGHOST": address.host, "PGPORT": address.port, "PGUSER": address.username, "PGPASSWORD": address.password}
    options = ["--dbname=postgres", "--single-transaction", "--no-owner", "--no-privileges"]
    with file.open("rb") as dump:
        done = subprocess.run(
            [provide_postgres(None) / "pg_restore", *options],
            stdin=dump,
            env=without_secrets(os.environ) | {name: str(value) for name, value in login.items()},
            capture_output=True,
            check=False,
        )
    if done.returncode:
        cause = done.stderr.decode(errors="replace").strip().partition("\n")[0]
        raise BadInput(f"{file} is a damaged dump, or one of a newer Postgres ({cause}). Nothing was changed.")
    if not contents.holds_a_swarm(url):
        raise BadInput(f"{file} is not a dump of this or an earlier minehive. Nothing was changed.")
    return []


def _keyring(home: Home) -> Keyring:
    if not secrets_key.known_keys(home.folder):
        tell(f"This home had no key for its secrets. A new one is in {home.folder / secrets_key.FILE_NAME}.", "yellow")
    return Keyring(secrets_key.kept_keys(home.folder))


def _refuse_another_swarm(home: Home, command: str) -> None:
    if _settings.text("MINEHIVE_URL").rstrip("/") not in ("", home.running_url()):
        raise BadInput(
            f"MINEHIVE_URL names a swarm, but `{command}` works on the files in {home.folder}. "
            f"Run it where that swarm's data is, without MINEHIVE_URL. {UNDER_COMPOSE.format(command)}"
        )
