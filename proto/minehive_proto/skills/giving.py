"""Hand-overs. One is done only once the catcher has been seen to pick everything up."""

from typing import Literal

from pydantic import Field

from minehive_proto.basics import Items, Position
from minehive_proto.skills.skill import Gained, Parting, Result, Skill, Tally

HandoverCode = Literal["not_received"]


class Given(Result):
    tossed: Tally
    received: Tally
    intercepted: Tally
    """What others were seen to pick up."""


class _Tossing(Parting[Given, HandoverCode]):
    command = "givePlayer"
    is_handover = is_seen_through = awaits_drops = moves_items = True
    arrivals = "received"
    player: str
    near: Position | None = Field(default=None, description="Where to look for a player who is out of sight.")

    def describe(self) -> str:
        return f"{super().describe()} to {self.player}"


class Give(_Tossing):
    """As a step, it is for a bot of the team, which is busy catching meanwhile."""


class Deliver(_Tossing):
    """The step that hands a goal's items to the player whom they are for."""


class Receive(Skill[Gained, HandoverCode]):
    """Catch what a player tosses."""

    is_handover = awaits_drops = True
    player: str
    items: Items
    since: Items | None = Field(default=None, description="The inventory before the toss, if that has been made.")

    @property
    def gains(self) -> Items:
        return self.items


class GiveBack(Skill[Given, HandoverCode]):
    """Hand a player the things of theirs that the bot has picked up."""

    is_handover = awaits_drops = True
    player: str
    unclaimed: bool = Field(default=False, description="Also those whose owner the bot does not know.")
