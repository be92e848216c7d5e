"""What `minehive doctor` asks the brain's check-up, and what each of its checks finds."""

from typing import Literal

from minehive_proto.basics import Message
from minehive_proto.personas import Persona

REPLY_TOKENS = 16
CALL_SECONDS = 90


class Checkup(Message):
    personas: list[Persona]
    may_call: bool


class Finding(Message):
    check: str
    status: Literal["ok", "warning", "broken", "skipped"]
    text: str
    """What was found and, if that is a fault, its fix."""
