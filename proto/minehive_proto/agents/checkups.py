"""What `minehive doctor` asks the check-ups of the brain and the runtime, and what each of its checks finds."""

import sys
from collections.abc import AsyncIterator
from typing import Literal

from minehive_proto.basics import Address, Message
from minehive_proto.profiles.personas import Persona

REPLY_TOKENS = 16
CALL_SECONDS = 90


class Checkup(Message):
    personas: list[Persona]
    may_call: bool


class BodyCheckup(Message):
    server: Address | None
    """Where to try a login."""
    version: str
    taken_names: list[str]
    join_commands: list[str]
    """Those of all profiles."""


class Finding(Message):
    check: str
    status: Literal["ok", "warning", "broken", "skipped"]
    text: str
    """What was found and, if that is a fault, its fix."""


async def print_findings(findings: AsyncIterator[Finding]) -> None:
    async for finding in findings:
        sys.stdout.buffer.write(f"{finding.model_dump_json()}\n".encode())
        sys.stdout.flush()
