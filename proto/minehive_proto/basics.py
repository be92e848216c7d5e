"""The small values that every message is made of."""

import math
import re
from typing import Annotated, Any, Literal, Self
from uuid import uuid4

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints

BOT_NAME_PATTERN = "^[A-Za-z0-9_]{3,16}$"
MAX_COORDINATE = 30_000_000
MAX_TEXT_CHARACTERS = 4000
# A list of every item of the game fits.
MAX_GOAL_CHARACTERS = 40_000
OVERWORLD = "overworld"
NETHER = "the_nether"
GAME_DIMENSIONS = (OVERWORLD, NETHER, "the_end")
DIMENSION_PATTERN = "|".join([*GAME_DIMENSIONS, "[a-z0-9_.-]{1,64}:[a-z0-9_./-]{1,128}"])


class Message(BaseModel):
    """Unknown fields are ignored, so that a newer copy of a service can add some."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)


def check_bot_name(name: str) -> str:
    if not re.fullmatch(BOT_NAME_PATTERN, name):
        raise ValueError(
            f"{name[:40]!r} is not a Minecraft name. Use 3 to 16 letters (A-Z), digits or underscores, such as Andy_1."
        )
    return name


def check_dimension(name: str) -> str:
    """A server's own dimensions keep their namespace, so that a slip such as "nether" cannot pass for one."""
    if not re.fullmatch(DIMENSION_PATTERN, name):
        raise ValueError(
            f"{name[:40]!r} is not a dimension. Write overworld, the_nether or the_end, or the full name that F3 shows "
            "for a world of the server's own, such as minecraft:creative."
        )
    return short if (short := name.removeprefix("minecraft:")) in GAME_DIMENSIONS else name


def in_dimension(dimension: str | None) -> str:
    """The words that follow coordinates. The overworld goes without saying."""
    return "" if dimension in (None, OVERWORLD) else f" in {dimension}"


def out_of_reach(what: str, its_dimension: str, who: str, their_dimension: str) -> str:
    return f"{what} is in {its_dimension}, and {who} is in {their_dimension}. !usePortal takes a bot through a portal."


def storable(text: str) -> str:
    """Drop what Postgres and UTF-8 cannot hold: NUL and lone surrogates."""
    return re.sub("[\x00\ud800-\udfff]", "", text)


def new_id() -> str:
    return uuid4().hex[:16]


BotName = Annotated[str, AfterValidator(check_bot_name), Field(json_schema_extra={"pattern": BOT_NAME_PATTERN})]
Dimension = Annotated[
    str, AfterValidator(check_dimension), Field(json_schema_extra={"pattern": f"^({DIMENSION_PATTERN})$"})
]
Text = Annotated[str, StringConstraints(max_length=MAX_TEXT_CHARACTERS), AfterValidator(storable)]
Items = dict[str, int]
World = Annotated[str, Field(description="Stands for one dimension of one save. Compare it only as a whole.")]


class Position(Message):
    x: float
    y: float
    z: float

    def distance_to(self, other: "Position") -> float:
        return math.dist((self.x, self.y, self.z), (other.x, other.y, other.z))

    def as_place(self, dimension: str) -> "Place":
        return Place(x=self.x, y=self.y, z=self.z, dimension=dimension)

    def __str__(self) -> str:
        return f"{math.floor(self.x)}, {math.floor(self.y)}, {math.floor(self.z)}"


class Place(Position):
    """A position with its dimension. What has several positions, such as an area or a goal, names that once."""

    dimension: Dimension = Field(
        default=OVERWORLD, exclude_if=lambda name: name == OVERWORLD, description="Left out for the overworld."
    )

    @property
    def bare(self) -> Position:
        return Position(x=self.x, y=self.y, z=self.z)

    def distance_to(self, other: Position) -> float:
        """A bare position is taken to be in this dimension, and a place in another is infinitely far."""
        is_elsewhere = isinstance(other, Place) and other.dimension != self.dimension
        return math.inf if is_elsewhere else super().distance_to(other)

    def __str__(self) -> str:
        return super().__str__() + in_dimension(self.dimension)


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


def sum_up_items(items: Items, most: int = 12) -> str:
    """As `describe_items`, for a list that may run to hundreds."""
    if len(items) <= most + 1:
        return describe_items(items)
    return f"{describe_items(dict(list(items.items())[:most]))} and {len(items) - most} more kinds"


def describe_items(items: Items) -> str:
    return ", ".join(f"{count} {item}" for item, count in items.items()) or "nothing"
