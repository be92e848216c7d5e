"""The commands that a profile has its bot send on joining, and the only variables that they may name."""

import re
from typing import Annotated

from pydantic import AfterValidator, StringConstraints

MAX_JOIN_COMMANDS = 10
# Whoever may write a profile must not be able to send any other secret to a server.
SECRET_NAME = re.compile("MINEHIVE_JOIN_SECRET(?:_[A-Z0-9_]+)?")
VARIABLE = re.compile(r"\$\{([^}]*)\}|\$([A-Z][A-Z0-9_]{2,})")


def _checked(command: str) -> str:
    """No message quotes the command, since someone may have written a password into it."""
    command = command.strip()
    if not re.fullmatch(r"/[^\s/§\x00-\x1f\x7f][^§\x00-\x1f\x7f]*", command):
        raise ValueError('write one line that starts with a slash, such as "/login ${MINEHIVE_JOIN_SECRET}"')
    names = [braced or bare for braced, bare in VARIABLE.findall(command)]
    if "${" in VARIABLE.sub("", command) or not all(map(SECRET_NAME.fullmatch, names)):
        raise ValueError("its only variables are ${MINEHIVE_JOIN_SECRET} and ${MINEHIVE_JOIN_SECRET_ANY_NAME}")
    return command


JoinCommand = Annotated[str, StringConstraints(max_length=256), AfterValidator(_checked)]
