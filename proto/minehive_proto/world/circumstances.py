"""How a bot is placed, besides what lies around it."""

from pydantic import Field

from minehive_proto.basics import Items, Message, Position


class Trap(Message):
    """A bot cannot get away. With nothing but a reason, nobody may help it."""

    reason: str = Field(description='Words that follow "because".')
    lacks: Items = Field(default_factory=dict, description="With these it gets out by itself.")
    blocks: list[Position] = Field(default_factory=list, description="For another bot to dig, the nearest to it first.")
    pickaxes: list[str] = Field(
        default_factory=list, description="Any one will do, for `blocks` or else in its own hands. The simplest first."
    )


class Conditions(Message):
    """What says whether a bot needs provisions."""

    food: float = 20
    time_of_day: int | None = Field(default=None, description="Ticks since sunrise. None where there is no sun.")
    has_day_cycle: bool = True
    is_harmless: bool = Field(default=False, description="There are no monsters and no hunger, as on peaceful.")
