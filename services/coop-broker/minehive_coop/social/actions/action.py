"""What every action declares."""

import re
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field, ValidationInfo

from minehive_game.data import GameData
from minehive_game.words.names import item_name
from minehive_proto.basics import MAX_COORDINATE, Items, Message, Position
from minehive_proto.cooperation.forms import chat_json
from minehive_proto.cooperation.jobs import Part


@dataclass(frozen=True)
class Reading:
    game: GameData
    beside: Position | None


def _item(text: str, info: ValidationInfo) -> str:
    return item_name(text, info.context.game) if info.context else text


def _no_bool(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("must be a number")
    return value


def _as_cell(value: object) -> object:
    axes = [value.get(axis) for axis in "xyz"] if isinstance(value, dict) else value
    return [axis // 1 if isinstance(axis, float) else axis for axis in axes] if isinstance(axes, list) else axes


ItemName = Annotated[str, AfterValidator(_item)]
Whole = Annotated[int, BeforeValidator(_no_bool), Field(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]
Coordinates = Annotated[tuple[Whole, Whole, Whole], BeforeValidator(_as_cell)]


def numbers_in(words: str) -> list[int]:
    return [int(float(number) // 1) for number in re.findall(r"-?[0-9]{1,12}(?:\.[0-9]+)?", words)]


class Action(Message):
    """Its fields are the params. `reading.ACTIONS` lists the kinds that can be asked for."""

    model_config = ConfigDict(extra="forbid")

    name: ClassVar[str]
    example: ClassVar[str] = "{}"
    commands: ClassVar[tuple[str, ...]]
    """A bot refuses it if one of these is among its blocked_actions."""
    is_long: ClassVar[bool] = False
    """A request for it is answered at once, with a job id."""

    @classmethod
    def from_words(cls, words: str, game: GameData) -> dict[str, Any]:
        return {}

    @property
    def params(self) -> dict[str, Any]:
        return self.model_dump(mode="json", by_alias=True, exclude_none=True)

    @property
    def form(self) -> str:
        """As it stands in chat."""
        return f"{self.name} {chat_json(self.params)}"

    @property
    def seconds_allowed(self) -> float:
        return 120

    @property
    def fetches(self) -> Items:
        """What the planner gets for the doer first."""
        return {}

    @property
    def needs(self) -> Items:
        """What the doer must carry, and parts with."""
        return self.delivers

    @property
    def delivers(self) -> Items:
        """What the one for whom it is done ends up with."""
        return {}

    @property
    def meets(self) -> bool:
        """Whether the doer must find the one for whom it works."""
        return bool(self.delivers)

    @property
    def place(self) -> Position | None:
        """Where the doer must go otherwise."""
        return None

    @property
    def can_be_watched(self) -> bool:
        return self.part_of_watcher("") is not None

    def describe(self) -> str:
        """Words that can follow "I will"."""
        raise NotImplementedError

    def part_of_doer(self, beneficiary: str) -> Part:
        """What a bot of ours is told to do."""
        raise NotImplementedError

    def part_of_watcher(self, doer: str) -> Part | None:
        """How a bot of ours sees that a player has done it. None if it has to take the player's word."""
        return None
