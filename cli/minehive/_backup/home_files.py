"""The files of a home in a backup. Those that may hold a secret are encrypted, and its token and key stay out."""

import base64
import json
import os
import re
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from zipfile import ZipFile

from minehive._backup import worlds
from minehive._inputs.settings_file import FILE_NAME, LEFT_OUT, OWN_KEYS
from minehive_proto.profiles.secrets import without_secrets
from minehive_store.encryption import Keyring, WrongKey

PLAIN, ENCRYPTED = "files/", "encrypted/"
SPENDING = "spending.sqlite"
# What the swarm wrote, which a restore takes away even if the backup has none of it.
STATE = ("world", "rehearsals", "memories")
_KEY_FILES = ("keys.json", ".env")
_OWN = (*STATE, *_KEY_FILES, "profiles", FILE_NAME, SPENDING)
_HARMLESS_SETTINGS = {*OWN_KEYS, *LEFT_OUT} - {"mcpServers"}


def pack(archive: ZipFile, home: Path, keyring: Keyring) -> None:
    def name_of(file: Path) -> str:
        return file.relative_to(home).as_posix()

    for folder in worlds.folders_in(home):
        for file, content in worlds.files_of(folder):
            archive.writestr(PLAIN + name_of(file), content)
    for file in filter(Path.is_file, home.glob("memories/*")):
        archive.write(file, PLAIN + name_of(file))
    for file in filter(Path.is_file, [home / FILE_NAME, *home.glob("profiles/**/*"), *map(home.joinpath, _KEY_FILES)]):
        content = file.read_bytes()
        plain = None if name_of(file) in _KEY_FILES else _without_secrets(content, is_settings=file == home / FILE_NAME)
        if plain is not None:
            archive.writestr(PLAIN + name_of(file), plain)
        if plain != content:
            archive.writestr(ENCRYPTED + name_of(file), keyring.encrypt(base64.b64encode(content).decode()))
    if (home / SPENDING).is_file():
        with (
            suppress(sqlite3.DatabaseError),  # it only repeats what the swarms' databases know
            closing(sqlite3.connect(home / SPENDING)) as source,
            closing(sqlite3.connect(":memory:")) as copy,
        ):
            source.backup(copy)
            archive.writestr(PLAIN + SPENDING, copy.serialize())


def stays_in_the_home(archive: ZipFile) -> bool:
    paths = [name.split("/")[1:] for name in archive.namelist() if name.startswith((PLAIN, ENCRYPTED))]
    unsafe = r"\.{0,2}|.*[\\:].*" if os.name == "nt" else r"\.{0,2}"
    return all(path[0] in _OWN and not any(re.fullmatch(unsafe, part) for part in path) for path in paths)


def unpack(archive: ZipFile, staging: Path, home: Path, keyring: Keyring, only: str = "") -> list[str]:
    """Returns a sentence for each file whose secrets no key opens."""
    members = set(archive.namelist())
    lost = []
    for name in sorted({member.partition("/")[2] for member in members if member.startswith((PLAIN, ENCRYPTED))}):
        # Money that was spent since the backup stays spent.
        if not name.startswith(only) or (name == SPENDING and (home / name).exists()):
            continue
        content = archive.read(PLAIN + name) if PLAIN + name in members else None
        if ENCRYPTED + name in members:
            try:
                content = base64.b64decode(keyring.decrypt(archive.read(ENCRYPTED + name).decode()))
            except WrongKey:
                if (home / name).is_file():
                    content, fate = (home / name).read_bytes(), "stays as it is here"
                else:
                    fate = "is left out" if content is None else "comes without its secrets"
                lost.append(f"{home / name} {fate}. Write its keys into it, or restore again once the key is here.")
        if content is not None:
            _write(staging / name, content)
    return lost


def _without_secrets(content: bytes, *, is_settings: bool) -> bytes | None:
    """The very same bytes if there are none, and None if there is no telling."""
    try:
        written = json.loads(content)
    except (ValueError, RecursionError):
        return None
    if not isinstance(written, dict):
        return None
    plain = without_secrets(written, _HARMLESS_SETTINGS) if is_settings else without_secrets(written)
    return content if plain == written else json.dumps(plain, indent=2).encode()


def _write(file: Path, content: bytes) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    with open(file, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as stream:
        stream.write(content)
        stream.flush()
        os.fsync(stream.fileno())
