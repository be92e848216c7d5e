"""What goes into a backup and comes out of it, whether the swarm lives in a home or under Compose."""

import asyncio
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from importlib import metadata
from pathlib import Path
from typing import IO, Any, TypeVar
from zipfile import ZipFile

from minehive._backup import archive, home_files
from minehive._errors import Problem
from minehive_proto.basics import new_id
from minehive_proto.faults import Fault
from minehive_store import snapshots, stored_secrets
from minehive_store.encryption import Keyring

T = TypeVar("T")


@dataclass(frozen=True)
class Backup:
    members: ZipFile
    manifest: archive.Manifest


@dataclass(frozen=True)
class Restored:
    lost: list[str]
    """A sentence for each secret that no key opens."""
    former: Path | None
    """A backup of what was replaced, or else a folder with it."""


def write(file: Path, database_url: str, home: Path, keyring: Keyring) -> list[str]:
    """Returns the secrets that no key opens. They are in the backup too."""

    async def copy_database(members: ZipFile) -> tuple[dict[str, snapshots.Schema], list[str]]:
        def create(schema: str, table: str) -> IO[bytes]:
            return members.open(_member(schema, table), "w", force_zip64=True)

        async with snapshots.one_transaction(database_url) as connection:
            schemas = await snapshots.copy_out(connection, create, keyring)
            return schemas, await stored_secrets.lost_secrets(connection, keyring) if "gateway" in schemas else []

    with archive.writing(file) as members:
        schemas, lost = run(copy_database(members), "No backup was written.")
        home_files.pack(members, home, keyring)
        now = datetime.now(UTC).isoformat(timespec="seconds")
        manifest = archive.Manifest(release=metadata.version("minehive"), made_at=now, schemas=schemas)
        members.writestr(archive.MANIFEST, manifest.model_dump_json(indent=2))
    return lost


@contextmanager
def checked(file: Path) -> Iterator[Backup]:
    with archive.reading(file) as (members, manifest):
        if not snapshots.is_known({name: schema.revision for name, schema in manifest.schemas.items()}):
            raise archive.too_new(file)
        tables = {_member(name, table) for name, schema in manifest.schemas.items() for table in schema.tables}
        if not tables <= set(members.namelist()) or not home_files.stays_in_the_home(members):
            raise archive.damaged(file)
        yield Backup(members, manifest)


def load(backup: Backup, database_url: str, keyring: Keyring) -> list[str]:
    """In one transaction. Returns the secrets that no key opens."""

    async def copy_database() -> list[str]:
        schemas = backup.manifest.schemas
        async with snapshots.one_transaction(database_url) as connection:
            await snapshots.copy_in(connection, schemas, lambda *table: backup.members.open(_member(*table)))
            return await stored_secrets.lost_secrets(connection, keyring) if "gateway" in schemas else []

    return run(copy_database(), "Nothing was changed.")


def holds_a_swarm(database_url: str) -> bool:
    """One that this release can open."""

    async def look() -> bool:
        async with snapshots.one_transaction(database_url) as connection:
            revisions = await snapshots.revisions_in(connection)
        return "gateway" in revisions and snapshots.is_known(revisions)

    return run(look(), "Nothing was changed.")


def name_for_the_former() -> str:
    return f"before-restore-{datetime.now().astimezone():%Y%m%d-%H%M%S}-{new_id()[:4]}"


def run(work: Coroutine[Any, Any, T], upon_failure: str) -> T:
    try:
        return asyncio.run(work)
    except Fault as fault:
        raise Problem(f"{fault.detail.rstrip('.')}. {upon_failure}") from None


def _member(schema: str, table: str) -> str:
    return f"database/{schema}.{table}"
