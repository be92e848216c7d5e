"""Getting somewhere, and staying there."""

from typing import Literal, Self

from pydantic import Field, model_validator

from minehive_proto.basics import Position
from minehive_proto.skills.skill import Result, Skill, Total


class Walked(Result):
    position: Position | None = Field(default=None, description="Where the bot is now.")


class Go(Skill[Walked]):
    command = "goToCoordinates"
    is_divisible = only_adds = posts_bot = True
    position: Position | None = None
    player: str | None = None
    within: float = 1

    @model_validator(mode="after")
    def _has_an_aim(self) -> Self:
        if not (self.position or self.player):
            raise ValueError("give a position or a player")
        return self

    def describe(self) -> str:
        return f"go to {self.position or self.player}"


class Follow(Skill[Walked]):
    """Keep near a player until stopped. While the player is out of sight or reach, the bot waits."""

    posts_bot = True
    player: str
    within: float


class Found(Walked):
    found: Position | None = None


class SeekBlock(Skill[Found]):
    posts_bot = True
    block: str
    radius: float
    within: float = 4


class SeekEntity(Skill[Found]):
    posts_bot = True
    entity: str
    radius: float
    within: float = 4


class MoveAway(Skill[Walked]):
    """Walk in any direction until the bot is this far off."""

    distance: float
    origin: Position | None = Field(default=None, description="Default: where it stands.")


class MakeRoom(Skill):
    """Step clear of the other players."""


class PassDoor(Skill):
    """Walk to the far side of a door, by default the nearest. Walking opens and shuts it."""

    position: Position | None = None


class DugDown(Walked):
    dug: Total


class DigDown(Skill[DugDown, Literal["liquid", "drop"]]):
    """Dig straight down until the bot stands this much lower."""

    shapes_land = posts_bot = True
    distance: int


class Surface(Skill[Walked]):
    """Climb to ground that lies under the open sky and is no pit."""


class Stay(Skill):
    fits_in_shelter = True
    posts_bot = True
    seconds: float | None = Field(default=None, description="Default: for ever.")


class Stare(Skill):
    is_pastime = True
    id: int
