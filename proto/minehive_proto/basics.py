"""The small values that every message is made of."""

import math
import re
from typing import Annotated, Any, Literal, Self
from uuid import uuid4

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints

BOT_NAME_PATTERN = "^[A-Za-z0-9_]{3,16}$"
MAX_TEXT_CHARACTERS = 4000


class Message(BaseModel):
    """Unknown fields are ignored, so that a newer copy of a service can add some."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)


def check_bot_name(name: str) -> str:
    if not re.fullmatch(BOT_NAME_PATTERN, name):
        raise ValueError(
            f"{name[:40]!r} is not a Minecraft name. Use 3 to 16 letters (A-Z), digits or underscores, such as Andy_1."
        )
    return name


def storable(text: str) -> str:
    """Drop what Postgres and UTF-8 cannot hold: NUL and lone surrogates."""
    return re.sub("[\x00\ud800-\udfff]", "", text)


def new_id() -> str:
    return uuid4().hex[:16]


BotName = Annotated[str, AfterValidator(check_bot_name), Field(json_schema_extra={"pattern": BOT_NAME_PATTERN})]
Text = Annotated[str, StringConstraints(max_length=MAX_TEXT_CHARACTERS), AfterValidator(storable)]
Items = dict[str, int]


class Position(Message):
    x: float
    y: float
    z: float

    def distance_to(self, other: "Position") -> float:
        return math.dist((self.x, self.y, self.z), (other.x, other.y, other.z))

    def __str__(self) -> str:
        return f"{math.floor(self.x)}, {math.floor(self.y)}, {math.floor(self.z)}"


class Address(Message):
    host: str
    port: int

    @classmethod
    def parse(cls, text: str, default_port: int = 25565) -> Self:
        """Read HOST, HOST:PORT or [IPV6]:PORT."""
        found = re.fullmatch(r"(?:\[([0-9A-Fa-f:.]+)\]|([\w.-]+))(?:\s*:\s*([0-9]{1,5}))?", text.strip())
        port = int(found[3] or default_port) if found else 0
        if not found or not 0 < port < 65536:
            raise ValueError(f"{text[:80]!r} is not an address. Write HOST:PORT, such as localhost:{default_port}.")
        return cls(host=found[1] or found[2], port=port)

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


Ending = Literal["done", "failed", "refused", "interrupted", "timed_out"]


class Outcome(Message):
    """How an action ended. `text` is for people and models; `data` is for programs."""

    status: Ending
    text: str
    data: dict[str, Any] = Field(default_factory=dict)


def describe_items(items: Items) -> str:
    return ", ".join(f"{count} {item}" for item, count in items.items()) or "nothing"
