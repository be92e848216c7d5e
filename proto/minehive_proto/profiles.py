"""What users set for a bot, and what a bot notes down for itself."""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, ConfigDict, Field, model_validator

from minehive_proto.basics import Message, Position, Text

MAX_PLACES = 200
UNBLOCKABLE = ("stop", "stats", "inventory", "goal")

GameName = Annotated[Text, AfterValidator(lambda name: "_".join(name.lower().split()).removeprefix("minecraft:"))]
# One entry may list several, with commas, and Mindcraft's JSON array reads the same.
CommandNames = Annotated[list[Text], AfterValidator(lambda entries: re.findall(r"!?\w+", " ".join(entries)))]


def command_key(name: str) -> str:
    return name.strip().lstrip("!").lower().replace("_", "")


class ModelSpec(Message):
    api: Text | None = None
    model: Text
    url: Text | None = None
    params: dict[str, Any] = Field(default_factory=dict)


class Movement(Message):
    """The one policy for all of a bot's walking."""

    model_config = ConfigDict(extra="forbid")

    dig: bool = Field(True, description="May dig through natural ground to get somewhere.")
    sprint: bool = True
    never_break: list[GameName] = Field([], max_length=1500, description="Blocks that it never breaks.")
    avoid: list[GameName] = Field([], max_length=1500, description="Blocks that it never walks on or through.")
    liquid_cost: float = Field(3, ge=1, le=1000, description="How many blocks of walking one block of water is worth.")
    max_drop: int = Field(3, ge=1, le=22, description="The highest drop that it takes; over 3 hurts.")


class Profile(Message):
    """The settings of one bot that have an effect."""

    model: Text | ModelSpec | None = None
    personality: Text = ""
    only_chat_with: list[Text] = Field([], description="If not empty, only these players are heard.")
    chat_ingame: bool = Field(True, description="If false, the bot answers by whisper only.")
    modes: dict[GameName, bool] = Field({}, description="Switches; a mode that is left out keeps its default.")
    movement: Movement = Movement.model_validate({})
    blocked_actions: CommandNames = Field([], description="Commands that nobody may give this bot.")
    allow_insecure_coding: bool = Field(False, description="Lets an admin run raw JavaScript on the bot.")

    def blocks(self, command: str) -> bool:
        key = command_key(command)
        return key not in UNBLOCKABLE and key in map(command_key, self.blocked_actions)


class Notes(Message):
    """What a bot keeps across restarts and moves."""

    modes: dict[Text, bool] = Field({}, description="Switches set by command; they beat the profile's.")
    places: dict[Text, Position] = Field({}, max_length=MAX_PLACES)
    goal: Text | None = Field(None, description="The id of the bot's own goal.")


class Area(Message):
    """A box of blocks, both corners included.

    With any `work` area, bots change blocks only inside one. They neither enter nor change a `keep_out` area.
    They open only the chests inside a `chests` area, once there is one.
    """

    kind: Literal["work", "keep_out", "chests"]
    low: Position
    high: Position

    @model_validator(mode="after")
    def _is_ordered(self) -> Self:
        if any(getattr(self.low, axis) > getattr(self.high, axis) for axis in "xyz"):
            raise ValueError("each of low's x, y and z must be at most high's")
        return self
