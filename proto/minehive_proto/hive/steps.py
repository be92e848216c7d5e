"""A plan's steps. They are stored, so a field that is added here or to a skill needs a default."""

from pydantic import Field

from minehive_proto.basics import Message
from minehive_proto.skills.catalogue import NamedSkill
from minehive_proto.skills.giving import Give


class Step(Message):
    number: int
    bot: str
    work: NamedSkill
    after: list[int] = Field(description="Numbers of the steps that must be done first; all are lower than this one.")
    estimate_seconds: float

    @property
    def bots(self) -> list[str]:
        return [self.bot, self.work.player] if isinstance(self.work, Give) else [self.bot]

    def describe(self) -> str:
        return self.work.describe()
