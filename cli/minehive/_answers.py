"""The gateway's answers, with only the fields that the command and the client read."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, cast

from pydantic import Field, TypeAdapter

from minehive_proto.basics import Items, Message, Outcome, Place
from minehive_proto.hive.goals import OPEN_GOAL, StepView
from minehive_proto.hive.goals import Goal as StoredGoal

T = TypeVar("T")
_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


def read_as(shape: type[T], json: bytes | str) -> T:
    return cast(T, _adapter(shape).validate_json(json))


class Agent(Message):
    name: str
    state: str
    reason: str | None = None
    position: Place | None = None
    health: float | None = None
    food: float | None = None
    inventory: Items = Field(default_factory=dict)
    action: str | None = None
    waiting: str = ""
    coop_level: int | None = None


class Goal(StoredGoal):
    @property
    def steps(self) -> list[StepView]:
        return self.plan.steps

    @property
    def has_ended(self) -> bool:
        return self.status not in OPEN_GOAL


class Answer(Message):
    status: str = "done"
    text: str
    outcomes: list[Outcome] = Field(default_factory=list)


class Runtime(Message):
    pid: int
    draining: bool = False


class Role(Message):
    name: str
    role: str


class SignIn(Message):
    code: str
