"""Keeps keys, tokens and passwords out of an export."""

import re
from collections.abc import Collection, Iterator, Mapping
from typing import Any

HIDDEN = "[hidden]"
SHORTEST_SECRET = 8  # a shorter one cannot be told from ordinary words

_SECRET_NAME = re.compile(r"(?i)(key|token|authorization|cookie|headers?|_id)$|secret|passw|credential|join_?commands")
_URL = re.compile(r"(?i)\b([a-z][a-z0-9+]{0,20}://)(?:[^\s/]*@)?([^\s/?#@]*)\S*")


def without_secret_settings(value: Any) -> Any:
    """Hides what has a secret's name, and all of a URL but its host."""
    if isinstance(value, Mapping):
        return {
            name: HIDDEN if _SECRET_NAME.search(name) else without_secret_settings(each) for name, each in value.items()
        }
    if isinstance(value, list | tuple):
        return [without_secret_settings(each) for each in value]
    return _URL.sub(r"\1\2", value) if isinstance(value, str) else value


def secrets_in(value: object, *, is_secret: bool = False) -> Iterator[str]:
    if isinstance(value, Mapping):
        for name, each in value.items():
            is_named = bool(_SECRET_NAME.search(name)) and not name.lower().endswith("_id")
            yield from secrets_in(each, is_secret=is_named or (is_secret and name.lower() != "content-type"))
    elif isinstance(value, list | tuple):
        for each in value:
            yield from secrets_in(each, is_secret=is_secret)
    elif (
        is_secret and isinstance(value, str) and len(secret := value.strip().removeprefix("Bearer ")) >= SHORTEST_SECRET
    ):
        yield secret


def without_texts(value: Any, secrets: Collection[str]) -> Any:
    """For a key that someone pasted into the chat."""
    if isinstance(value, Mapping):
        return {name: without_texts(each, secrets) for name, each in value.items()}
    if isinstance(value, list):
        return [without_texts(each, secrets) for each in value]
    if isinstance(value, str):
        for secret in sorted((each for each in secrets if each in value), key=len, reverse=True):
            value = value.replace(secret, HIDDEN)
    return value
