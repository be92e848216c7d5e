"""What is the swarm's: the blocks that it placed, and what it put into chests and furnaces."""

from pydantic import Field

from minehive_proto.basics import Items, Message, Place, Position, World


class BelongingRef(Message):
    world: World
    position: Place


class FurnaceLoad(Message):
    """The swarm's share of what a furnace held when a bot last looked."""

    item: str = Field(description="What went in.")
    result: str
    count: int = Field(description="How many are inside, smelted or not.")
    waiting: int = Field(description="How many of those had not been smelted yet.")
    fuel: str | None = None
    fuel_count: int = 0
    fuel_ticks: int = Field(default=0, description="How long one of the fuel burns.")
    goal: str | None = Field(default=None, description="The id of the goal that loaded it.")


class Belonging(BelongingRef):
    block: str
    facing: str | None = None
    placed: bool = Field(default=False, description="The block itself is the swarm's.")
    laid: bool = Field(default=False, description="It is part of a building, and would otherwise pass for land.")
    set_up: bool = Field(default=False, description="The hive put this chest up for its user, so it marks no home.")
    stored: Items = Field(default_factory=dict, description="What the swarm put into this chest and has not taken out.")
    load: FurnaceLoad | None = None
    tick: int | None = Field(default=None, description="The world's age when this last changed.")

    @property
    def ref(self) -> BelongingRef:
        return BelongingRef(world=self.world, position=self.position)


class Permit(Message):
    """What work for a goal may use, besides what is the swarm's or shared. An operator's direct order needs none."""

    goal: str | None = None
    sources: list[Position] = Field(default=[], description="Chests and furnaces whose contents it may use.")
    targets: list[Position] = Field(default=[], description="Chests that it may only look and put things into.")
    spares_sources: bool = Field(default=False, description="It leaves every root, and a pair of every herd.")
