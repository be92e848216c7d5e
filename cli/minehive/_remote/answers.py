"""Reads the gateway's answers."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, cast

from pydantic import TypeAdapter

from minehive_proto.hive.goals import OPEN_GOAL, StepView
from minehive_proto.hive.goals import Goal as StoredGoal

T = TypeVar("T")
_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


def read_as(shape: type[T], json: bytes | str) -> T:
    return cast(T, _adapter(shape).validate_json(json))


class Goal(StoredGoal):
    @property
    def steps(self) -> list[StepView]:
        return self.plan.steps

    @property
    def has_ended(self) -> bool:
        return self.status not in OPEN_GOAL
