"""Where a bot's seconds went during a goal."""

from collections.abc import Collection
from typing import Self

from pydantic import Field

from minehive_proto.basics import Message

LEAST_SHARE_TOLD = 0.03


class TimeSpent(Message):
    walking: float = 0
    searching: float = Field(default=0, description="For paths.")
    digging: float = Field(default=0, description="What was wanted, and what was in the way.")
    collecting: float = Field(default=0, description="Going after drops.")
    clicking: float = Field(default=0, description="Crafting, and moving items in chests and furnaces.")
    handing_over: float = Field(default=0, description="Between two bots, with the walk to meet.")
    reflexes: float = Field(default=0, description="Modes that cut into a step, as to fight or eat.")
    other_work: float = Field(default=0, description="The rest of its steps, such as waiting for a furnace or a crop.")
    waiting_for_others: float = Field(
        default=0, description="For the steps of others that its next one needs, or for the last."
    )
    waiting_for_the_hive: float = Field(
        default=0, description="In the queue, for a plan that has work for it, and between steps."
    )

    @classmethod
    def sum_of(cls, parts: Collection[Self]) -> Self:
        return cls(**{name: round(sum(getattr(part, name) for part in parts), 2) for name in cls.model_fields})

    @property
    def total(self) -> float:
        return sum(self.model_dump().values())

    def describe(self) -> str:
        shares = sorted(((seconds / self.total, name) for name, seconds in self if seconds), reverse=True)
        return ", ".join(f"{share:.0%} {name.replace('_', ' ')}" for share, name in shares if share >= LEAST_SHARE_TOLD)
