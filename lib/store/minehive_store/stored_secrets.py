"""The form in which profiles and accounts are stored. The gateway owns them, and backups have to know the form too.

What is harmless stays readable, so that a lost key costs only the secrets. The whole lies beside it, encrypted.
"""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from sqlalchemy import text
from sqlalchemy.ext.asyncio import AsyncConnection

from minehive_proto.profiles.secrets import field_of, without_secrets
from minehive_store.encryption import Keyring, WrongKey

ENCRYPTED = "$encrypted"
HOW_TO_MEND = (
    "Add the key that it was stored with to secrets.key in the home, or to MINEHIVE_SECRETS_KEY, and start again."
)

Stored = Mapping[str, Any]


def encrypt_profile(profile: Stored, keyring: Keyring) -> dict[str, Any]:
    plain = without_secrets(profile)
    if plain == profile:
        return plain
    fields = [field for key, value in profile.items() if (field := field_of(key)) and plain.get(key) != value]
    return plain | {ENCRYPTED: {"fields": fields, "whole": keyring.encrypt(profile)}}


def encrypt_account(caches: Stored, keyring: Keyring) -> dict[str, Any]:
    return {ENCRYPTED: {"fields": ["tokens"], "whole": keyring.encrypt(caches)}}


def decrypt(stored: Stored, keyring: Keyring) -> tuple[Stored, list[str]]:
    """What can be read, and the fields that lack their secrets because no key fits."""
    if ENCRYPTED not in stored:
        return stored, []
    try:
        return keyring.decrypt(stored[ENCRYPTED]["whole"]), []
    except WrongKey:
        return {key: value for key, value in stored.items() if key != ENCRYPTED}, stored[ENCRYPTED]["fields"]


def lost_from_profile(name: str, fields: list[str]) -> str:
    return (
        f"The secrets in {name}'s profile ({', '.join(fields)}) were encrypted with a key that this swarm lacks. "
        f"Give the profile again, with `minehive up --profile FILE` or PUT /v1/agents/{name}/profile."
    )


def lost_from_account(name: str, _fields: list[str]) -> str:
    return (
        f"The Microsoft tokens of {name} were encrypted with a key that this swarm lacks. "
        f"Sign in again, with `minehive login {name}`."
    )


@dataclass(frozen=True)
class SecretColumn:
    table: str
    column: str
    named_by: str
    encrypt: Callable[[Stored, Keyring], dict[str, Any]]
    lost: Callable[[str, list[str]], str]


SCHEMA = "gateway"
COLUMNS = (
    SecretColumn("agents", "profile", "name", encrypt_profile, lost_from_profile),
    SecretColumn("accounts", "caches", "key", encrypt_account, lost_from_account),
)


async def lost_secrets(connection: AsyncConnection, keyring: Keyring) -> list[str]:
    """A sentence for each that no key opens, with how to enter it again."""
    found = []
    for each in COLUMNS:
        rows = await connection.execute(text(f"select {each.named_by}, {each.column} from {SCHEMA}.{each.table}"))
        found += [each.lost(name, fields) for name, stored in rows if (fields := decrypt(stored, keyring)[1])]
    return found


async def encrypt_clear_rows(connection: AsyncConnection, secret: SecretColumn, table: str, keyring: Keyring) -> None:
    """For the rows of a release that encrypted nothing. `table` is the secret's own, or a copy of it."""
    change = text(f"update {table} set {secret.column} = cast(:stored as json) where key = :key")
    for key, stored in await connection.execute(text(f"select key, {secret.column} from {table}")):
        if ENCRYPTED not in stored and (encrypted := secret.encrypt(stored, keyring)) != stored:
            await connection.execute(change, {"key": key, "stored": json.dumps(encrypted)})
