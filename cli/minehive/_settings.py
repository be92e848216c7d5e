"""The MINEHIVE_* settings that the command itself reads. An empty one counts as unset."""

import os
import re

from minehive._errors import BadInput
from minehive_proto.basics import Address


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def port(name: str) -> int | None:
    value = text(name)
    if not value:
        return None
    if not re.fullmatch("[0-9]{1,5}", value) or int(value) > 65535:
        raise BadInput(f"{name} is {value[:40]!r}, which is not a port. Use a number from 1 to 65535.")
    return int(value)


def address(value: str, setting: str, default_port: int) -> Address:
    try:
        return Address.parse(value, default_port)
    except ValueError as error:
        raise BadInput(f"{setting}: {error}") from None


def token() -> str:
    return checked_token(text("MINEHIVE_TOKEN"))


def checked_token(value: str) -> str:
    if not re.fullmatch("[!-~]*", value):
        raise BadInput("MINEHIVE_TOKEN cannot be sent in a header. Use only ASCII letters, digits and punctuation.")
    return value
