"""Backups from the container `backup`, which mounts the volumes of the world and of NATS, and the folder backups/."""

import asyncio
import os
import shutil
import socket
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from minehive import _settings
from minehive._backup import archive, contents, home_files, worlds
from minehive._errors import BadInput, Problem
from minehive._home import secrets_key, swap
from minehive_proto.basics import Address
from minehive_store import snapshots
from minehive_store.encryption import Keyring

LOOKS = 5


def back_up(file: Path, volumes: Path) -> list[str]:
    if not file.resolve().is_relative_to(Path.cwd().resolve()):
        raise BadInput(f"{file} would be lost with this container. Give a plain name: the file goes into backups/.")
    swap.finish(volumes / "world")
    if _answers("MINEHIVE_WORLD_ADDRESS"):
        worlds.ask_for_a_fresh_save(volumes / "world")
    lost = contents.write(file, _database_url(), volumes / "world", _keyring())
    _hand_over([file], like=file.parent)
    return lost


def restore(file: Path, volumes: Path) -> contents.Restored:
    if archive.is_postgres_dump(file):
        raise BadInput(f"{file} was made by pg_dump. docs/deployment.md has the steps for it. Nothing was changed.")
    home = volumes / "world"
    with contents.checked(file) as backup:
        is_running = _answers("MINEHIVE_WORLD_ADDRESS") or _answers("MINEHIVE_NATS_ADDRESS")
        if is_running or contents.run(_has_clients(), "Nothing was changed."):
            raise Problem("The swarm is running. Stop it with `docker compose down`, then restore.")
        former = Path(f"{contents.name_for_the_former()}.backup")
        back_up(former, volumes)
        with swap.staging_in(home) as staging:
            home_files.unpack(backup.members, staging, home, _keyring(), only="world/")
            _hand_over(staging.rglob("*"), like=home)
            for store in (volumes / "nats").iterdir():  # the outboxes fill it again, whether or not the rest works
                shutil.rmtree(store) if store.is_dir() else store.unlink()
            lost = contents.load(backup, _database_url(), _keyring())
            swap.decide(home, ["world"], keep_in=None)
    return contents.Restored(lost, former)


async def _has_clients() -> bool:
    """A health check is one for an instant."""
    async with snapshots.one_transaction(_database_url()) as connection:
        for _ in range(LOOKS):
            if not await snapshots.has_other_clients(connection):
                return False
            await asyncio.sleep(0.2)
    return True


def _answers(setting: str) -> bool:
    address = Address.parse(_settings.text(setting))
    with suppress(OSError), socket.create_connection((address.host, address.port), timeout=2):
        return True
    return False


def _hand_over(paths: Iterable[Path], like: Path) -> None:
    """This container runs as root, since the volumes and the folder have different owners."""
    owner = like.stat()
    for path in paths:
        with suppress(PermissionError):  # a folder that Windows or macOS shares has no owners to change
            os.chown(path, owner.st_uid, owner.st_gid)


def _database_url() -> str:
    return _settings.text("MINEHIVE_DATABASE_URL")


def _keyring() -> Keyring:
    return Keyring(_settings.text(secrets_key.SETTING))
