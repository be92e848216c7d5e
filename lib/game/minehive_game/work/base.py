"""What every action declares, and what it has to work with."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Protocol

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field, ValidationInfo

from minehive_game.buildings.cells import Spot
from minehive_game.buildings.obstacles import SiteSurvey
from minehive_game.data import GameData
from minehive_game.names import item_name
from minehive_proto.agents.messages import Vitals
from minehive_proto.basics import Items, Message, Outcome, Position
from minehive_proto.cooperation.forms import chat_json

ACTIONS: dict[str, type["Work"]] = {}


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
Whole = Annotated[int, BeforeValidator(_no_bool), Field(ge=-30_000_000, le=30_000_000)]
Place = Annotated[tuple[Whole, Whole, Whole], BeforeValidator(_as_cell)]


def numbers_in(words: str) -> list[int]:
    return [int(float(number) // 1) for number in re.findall(r"-?[0-9]{1,12}(?:\.[0-9]+)?", words)]


class Hands(Protocol):
    """A bot's body, for the length of one job."""

    other: str | None
    """The one for whom it works."""

    def vitals(self) -> Vitals: ...
    def monsters(self) -> list[int]:
        """The ids of those close by, nearest first."""

    async def act(self, skill: str, **args: Any) -> Outcome: ...
    async def find_other(self) -> None:
        """Get a bot of ours into view."""

    async def distance_to_other(self) -> float: ...
    async def blocks_at(self, cells: Sequence[Spot]) -> dict[Spot, str]:
        """Leaves out the cells that are out of view. One that a block can be put into is `air`."""

    async def survey(self, cells: Sequence[Spot]) -> SiteSurvey:
        """What stands in the cells, and which of it somebody has built."""

    def limit(self, seconds: float) -> None:
        """Have every act time out after this long from now."""


class Work(Message):
    """An action with checked params. A subclass that sets `action` is offered to everyone who can ask."""

    model_config = ConfigDict(extra="forbid")

    action: ClassVar[str]
    example: ClassVar[str] = "{}"
    commands: ClassVar[tuple[str, ...]]
    """A bot refuses the work if one of these is among its blocked_actions."""
    is_query: ClassVar[bool] = False
    is_long: ClassVar[bool] = False
    """A request for it is answered at once, with a job id."""

    @classmethod
    def __pydantic_init_subclass__(cls, **_: Any) -> None:
        if "action" in vars(cls):
            ACTIONS[cls.action] = cls

    @classmethod
    def from_words(cls, words: str, game: GameData) -> dict[str, Any]:
        return {}

    @property
    def params(self) -> dict[str, Any]:
        return self.model_dump(mode="json", by_alias=True, exclude_none=True)

    @property
    def form(self) -> str:
        """As it stands in chat."""
        return f"{self.action} {chat_json(self.params)}"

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

    def describe(self) -> str:
        """Words that can follow "I will"."""
        raise NotImplementedError

    async def perform(self, hands: Hands) -> Outcome:
        """Done only if the world shows it. The data's `result` is the answer to a query."""
        raise NotImplementedError


class Query(Work):
    """What a bot can tell at once. It needs no job."""

    is_query = True

    def answer(self, vitals: Vitals) -> Outcome:
        raise NotImplementedError

    async def perform(self, hands: Hands) -> Outcome:
        return self.answer(hands.vitals())
