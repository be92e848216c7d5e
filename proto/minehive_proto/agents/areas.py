"""Areas, and the messages with which operators mark them from chat."""

import math
from typing import Annotated, Literal, Self

from pydantic import Field, StringConstraints, model_validator

from minehive_proto.basics import OVERWORLD, Dimension, Message, Place, Position, Text, in_dimension

AREA_NAME_PATTERN = r"^[\w -]{1,64}$"


class Area(Message):
    """A box of blocks, both corners included.

    With any `work` area, bots change blocks only inside one. They neither enter nor change a `keep_out` area.
    They open only the chests inside a `chests` area, once there is one. Goals may use what the chests and furnaces
    in a `chests` or a `shared` area hold, and a `shared` area does nothing else. Bots may enter a `protected` area,
    but change and take nothing there, and open only the chests and furnaces in it that are shared.
    """

    kind: Literal["work", "keep_out", "chests", "shared", "protected"]
    low: Position
    high: Position
    dimension: Dimension | None = Field(
        default=None,
        description="Null is every dimension. That is the default for `keep_out` and `protected`, which only forbid. "
        "For the other kinds it is the overworld.",
    )

    @model_validator(mode="before")
    @classmethod
    def _allows_in_one_dimension(cls, given: object) -> object:
        """Its corners may be places, such as where an agent stood."""
        if not isinstance(given, dict) or given.get("kind") in ("keep_out", "protected"):
            return given
        corner = given["low"] if isinstance(given.get("low"), dict) else {}
        return {"dimension": corner.get("dimension", OVERWORLD)} | given

    @model_validator(mode="after")
    def _is_ordered(self) -> Self:
        if any(getattr(self.low, axis) > getattr(self.high, axis) for axis in "xyz"):
            raise ValueError("each of low's x, y and z must be at most high's")
        return self

    def holds(self, point: Position) -> bool:
        """Whether it holds the point's block. A bare position is taken to be in the area's dimension."""
        if isinstance(point, Place) and self.dimension not in (None, point.dimension):
            return False
        spans = ([math.floor(getattr(each, axis)) for each in (self.low, point, self.high)] for axis in "xyz")
        return all(low <= at <= high for low, at, high in spans)

    def __str__(self) -> str:
        span = f"at {self.low}" if self.low == self.high else f"from {self.low} to {self.high}"
        return span + in_dimension(self.dimension)


class NamedArea(Area):
    name: str


class NewArea(Message):
    name: Annotated[str, StringConstraints(pattern=AREA_NAME_PATTERN)]
    is_numbered: bool = Field(description="The name is only a stem, which gets the first free number.")
    area: Area


class AreaRef(Message):
    name: Text


class Areas(Message):
    by_name: dict[str, Area]


class SoughtPlayer(Message):
    name: Text


class Aim(Message):
    """The block that a player looks at."""

    block: str
    is_container: bool
    low: Place
    high: Place = Field(description="It differs from `low` for a double chest.")


class Whereabout(Message):
    feet: Place | None = Field(default=None, description="None if no bot sees the player.")
    aim: Aim | None = None
