"""How far a goal has come, in the figures that people ask for."""

from typing import Literal

from pydantic import Field

from minehive_proto.basics import Message


class Progress(Message):
    done: int = 0
    total: int = 0
    unit: Literal["items", "blocks"] = "items"
    seconds_left: float | None = Field(default=None, description="An estimate. Null while there is none to give.")

    def describe(self) -> str:
        left = "" if self.seconds_left is None else f", {roughly(self.seconds_left)} left"
        return f"{self.done} of {self.total} {self.unit if self.total != 1 else self.unit[:-1]}{left}"


def roughly(seconds: float) -> str:
    """No finer than an estimate deserves."""
    if seconds < 55:
        return f"about {max(10, round(seconds / 10) * 10)} s"
    return f"about {round(seconds / 60)} min" if seconds < 5400 else f"about {seconds / 3600:.1f} h"
