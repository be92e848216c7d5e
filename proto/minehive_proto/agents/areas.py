"""Messages about the areas that operators mark from chat."""

from typing import Annotated

from pydantic import Field, StringConstraints

from minehive_proto.basics import Message, Position, Text
from minehive_proto.profiles.profile import Area

AREA_NAME_PATTERN = r"^[\w -]{1,64}$"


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
    low: Position
    high: Position = Field(description="It differs from `low` for a double chest.")


class Whereabout(Message):
    feet: Position | None = Field(default=None, description="None if no bot sees the player.")
    aim: Aim | None = None
