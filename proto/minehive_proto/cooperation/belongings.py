"""What is the swarm's: the blocks that it placed, and what it put into chests and furnaces."""

from pydantic import Field

from minehive_proto.basics import Items, Message, Position
from minehive_proto.subjects import Call

PAGE = 1000


class Place(Message):
    world: str = Field(description="The server's address, its hashed seed and the dimension.")
    position: Position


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


class Belonging(Place):
    block: str
    facing: str | None = None
    placed: bool = Field(default=False, description="The block itself is the swarm's.")
    stored: Items = Field(default_factory=dict, description="What the swarm put into this chest and has not taken out.")
    load: FurnaceLoad | None = None
    tick: int | None = Field(default=None, description="The world's age when this last changed.")

    @property
    def place(self) -> Place:
        return Place(world=self.world, position=self.position)


class BelongingsReport(Message):
    runtime: str
    changed: list[Belonging]
    gone: list[Place]
    after: int = Field(description="The last revision that the runtime has; 0 for none.")


class BelongingsNews(Message):
    changed: list[Belonging] = Field(description="By other runtimes.")
    own: list[Place] = Field(description="Changed by the runtime that asks.")
    revision: int
    has_more: bool
    total: int = Field(description="A runtime that knows of more than this has missed a removal, and reads all again.")


SYNC_BELONGINGS = Call(
    "coop.sync_belongings", BelongingsReport, BelongingsNews, "Store what a runtime's bots placed, and learn the rest."
)
