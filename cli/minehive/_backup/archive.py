"""A backup file: one line that names the format, a ZIP archive, and the SHA-256 of all that as its last 64 bytes.

Later releases have to read every format that was ever written, so add to it and change nothing.
"""

import hashlib
import os
import re
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from pydantic import ValidationError

from minehive._errors import BadInput, Problem
from minehive_proto.basics import Message
from minehive_store.snapshots import Schema

FORMAT = 1
MANIFEST = "manifest.json"
_FIRST_LINE = re.compile(rb"minehive backup (\d+)\n")
_DIGEST_BYTES = 64


class Manifest(Message):
    release: str
    made_at: str
    schemas: dict[str, Schema]


def check_free(file: Path) -> None:
    if os.path.lexists(file):
        raise BadInput(f"{file} exists already, and a backup overwrites nothing. Choose another name.")
    if not file.parent.is_dir():
        raise BadInput(f"There is no folder {file.parent}. Create it, or choose another place.")


@contextmanager
def writing(file: Path) -> Iterator[ZipFile]:
    """The file appears whole or not at all, and only its owner can read it."""
    draft = None
    try:
        descriptor, draft = tempfile.mkstemp(".backup", ".unfinished-", file.parent)
        with os.fdopen(descriptor, "w+b") as stream:
            stream.write(b"minehive backup %d\n" % FORMAT)
            with ZipFile(stream, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
                archive.comment = bytes(_DIGEST_BYTES)
                yield archive
            digest = _digest(stream)
            stream.seek(-_DIGEST_BYTES, os.SEEK_END)
            stream.write(digest)
            stream.flush()
            os.fsync(descriptor)
        try:
            os.link(draft, file)  # which fails if the name has been taken meanwhile
        except OSError:  # as it does on a file system without links
            check_free(file)
            Path(draft).rename(file)
    except OSError as error:
        raise Problem(f"No backup was written to {file}: {error.strerror or error}.") from None
    finally:
        if draft:
            Path(draft).unlink(missing_ok=True)


def is_postgres_dump(file: Path) -> bool:
    with _opened(file) as stream:
        return stream.read(5) == b"PGDMP"


@contextmanager
def reading(file: Path) -> Iterator[tuple[ZipFile, Manifest]]:
    """Every byte has been checked by the time that this yields."""
    with _opened(file) as stream:
        if not (first := _FIRST_LINE.fullmatch(stream.readline(40))):
            raise BadInput(f"{file} is not a backup that `minehive backup` made. Nothing was changed.")
        if _digest(stream) != stream.read():
            raise damaged(file)
        if int(first[1]) > FORMAT:
            raise too_new(file)
        try:
            archive = ZipFile(stream)
            manifest = Manifest.model_validate_json(archive.read(MANIFEST))
            if archive.testzip():
                raise damaged(file)
        except (BadZipFile, KeyError, ValidationError, zlib.error):
            raise damaged(file) from None
        with archive:
            yield archive, manifest


def damaged(file: Path) -> BadInput:
    return BadInput(f"{file} is damaged or cut short. Nothing was changed. Copy it again, or use another backup.")


def too_new(file: Path) -> BadInput:
    return BadInput(f"{file} was made by a newer minehive. Nothing was changed. Upgrade minehive, then restore it.")


def _opened(file: Path) -> IO[bytes]:
    try:
        return file.open("rb")
    except OSError as error:
        raise BadInput(f"Cannot read {file}: {error.strerror}. Check the path.") from None


def _digest(stream: IO[bytes]) -> bytes:
    """Of all but the last bytes, at which the stream then stands."""
    left = stream.seek(0, os.SEEK_END) - _DIGEST_BYTES
    stream.seek(0)
    digest = hashlib.sha256()
    while left > 0 and (block := stream.read(min(left, 2**20))):
        digest.update(block)
        left -= len(block)
    return digest.hexdigest().encode()
