"""A plan's steps. They are stored, so a field that is added needs a default."""

from pydantic import Field

from minehive_proto.basics import Message
from minehive_proto.hive.works import Give, Work


class Step(Message):
    number: int
    bot: str
    work: Work
    after: list[int] = Field(description="Numbers of the steps that must be done first; all are lower than this one.")
    estimate_seconds: float

    @property
    def bots(self) -> list[str]:
        return [self.bot, self.work.to] if isinstance(self.work, Give) else [self.bot]

    @property
    def items(self) -> list[str]:
        """Those that the step makes, moves or uses up."""
        return list(self.work.gains | self.work.spends)

    def describe(self) -> str:
        return self.work.describe()
