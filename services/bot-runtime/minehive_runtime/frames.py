"""What the Node side tells Python."""

from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter

from minehive_proto.basics import Items, Message, Outcome, Position

EndCause = Literal[
    "left",
    "unreachable",
    "throttled",
    "duplicate_login",
    "banned",
    "whitelist",
    "server_full",
    "needs_account",
    "wrong_version",
    "kicked",
    "lost",
]


class Senses(Message):
    position: Position | None = None
    health: float | None = None
    food: float | None = None
    inventory: Items = Field(default_factory=dict)
    held: str | None = None
    players: list[str] = Field(default_factory=list)
    time_of_day: int = Field(0, description="Ticks since sunrise, to the last full 100.")
    weather: Literal["clear", "rain", "thunder"] = "clear"
    game_mode: str = "survival"
    biome: str = ""


class Spawned(Message):
    kind: Literal["spawned"]
    bot: str


class Ended(Message):
    kind: Literal["ended"]
    bot: str
    cause: EndCause
    detail: str = ""


class Sensed(Message):
    kind: Literal["senses"]
    bot: str
    changed: Senses


class Heard(Message):
    kind: Literal["chat"]
    bot: str
    uuid: str
    name: str
    text: str
    whisper: bool


class Result(Outcome):
    kind: Literal["result"]
    bot: str
    id: str


Frame = Spawned | Ended | Sensed | Heard | Result
Order = dict[str, Any]

frame_reader: TypeAdapter[Frame] = TypeAdapter(Annotated[Frame, Field(discriminator="kind")])
