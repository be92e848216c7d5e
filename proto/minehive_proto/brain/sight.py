"""Messages about what a bot sees."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from minehive_proto.agents.messages import AgentRef
from minehive_proto.basics import MAX_COORDINATE, BotName, Message
from minehive_proto.brain.consultations import Consultation

_Coordinate = Annotated[float, Field(ge=-MAX_COORDINATE, le=MAX_COORDINATE)] | None


class DescribeImages(Consultation):
    tool: str
    text: str = Field(description="What the tool printed with them.")
    pngs: list[str] = Field(description="In base64.")
    topic: str = Field(description="The words that began the turn, if there is one.")


class DescribeView(Consultation):
    png: str = Field(description="In base64.")
    facts: str = Field(description="What the body knows of the view, such as the block in its middle.")


class Direction(Message):
    """Toward a player or a block; with neither, the way that the bot faces."""

    player: BotName | None = Field(default=None, description="Look toward this player or bot.")
    x: _Coordinate = Field(default=None, description="With y and z: look toward this block.")
    y: _Coordinate = None
    z: _Coordinate = None

    @model_validator(mode="after")
    def _has_one_target(self) -> Self:
        given = sum(value is not None for value in (self.x, self.y, self.z))
        if given not in (0, 3) or (given and self.player):
            raise ValueError("give either player, or all of x, y and z, or nothing")
        return self


class Glance(Message):
    agent: AgentRef
    direction: Direction


class Snapshot(Message):
    png: str = Field(description="In base64.")
    facts: str
