"""Getting what monsters drop."""

from typing import Literal

from pydantic import Field

from minehive_proto.basics import Position
from minehive_proto.skills.skill import Gained, Getting, Sought


class Slay(Getting[Gained, Literal["got_away", "none_came", "too_weak"]]):
    """Kill wild monsters of one kind, one at a time. By day it takes those in shallow caves, or waits for the night."""

    command = "attack"
    is_divisible = only_adds = awaits_drops = roams = True
    monster: str
    near: Position
    is_sighted: bool = Field(default=False, description="They were seen at `near`, and the night brings no more.")
    seconds: float = Field(default=0, description="Until nightfall, when the plan was made.")
    patience_seconds: float = Field(default=240, description="How long it hunts in the dark without gaining any.")

    @property
    def sought(self) -> Sought | None:
        return Sought([self.monster], self.near, is_animal=True) if self.is_sighted else None

    @property
    def wait_seconds(self) -> float:
        return 0 if self.is_sighted else self.seconds + self.patience_seconds

    def describe(self) -> str:
        when = ", in a cave or by night" if self.seconds else ""
        return f"hunt {self.monster} for {self.count} {self.item}{when}"
