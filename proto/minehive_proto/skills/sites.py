"""Messages about the ground that a building is to stand on."""

from pydantic import Field

from minehive_proto.agents.messages import AgentRef
from minehive_proto.basics import Message, Position
from minehive_proto.world.block_states import BlockState
from minehive_proto.world.blueprints import Box


class SiteCells(Message):
    cells: list[tuple[int, int, int]]
    closely: bool = Field(default=False, description="Also tell walls of dirt or stone from ground, and heed areas.")
    heeds_keeping: bool = Field(default=False, description="Also tell what somebody keeps, though it is not built.")


class SiteQuery(SiteCells):
    agent: AgentRef


class SiteContents(Message):
    """The numbers are indices of the cells that were asked for."""

    blocks: list[BlockState | None] = Field(description="One for each cell; none where the bot cannot see.")
    built: list[int] = Field(description="What somebody has built, put down or planted.")
    ours: list[int] = Field(description="Tables, furnaces and torches that the swarm put down for its own work.")
    barred: dict[str, list[int]] = Field(description='Where areas forbid changes, by words that follow "it".')
    kept: dict[str, list[int]] = Field(default={}, description="The same for yards, pens and what a building needs.")
    tenanted: list[int] = Field(
        default=[], description="Next to a pet, a villager, a boat, an armour stand or the like."
    )


class Doorway(Message):
    x: int = Field(description="From the building's lowest north-west corner.")
    z: int
    outward: int = Field(description="Along z: -1 on the north, 1 on the south.")


class SiteNeeds(Message):
    near: Position
    size: Position = Field(description="How many blocks the building takes along each axis.")
    best: Position | None = Field(default=None, description="The corner to keep closest to. Default: south of `near`.")
    is_cleared: bool = Field(default=True, description="Its builders dig away bumps and leaves.")
    drop: int = Field(default=0, description="How far the ground may fall away, since a foundation will carry it.")
    doorways: list[Doorway] = Field(default_factory=list)
    taken: list[Box] = Field(description="The sites of other goals.")
    bots: list[str] = Field(description="Unlike other players, they step aside.")


class SiteSearch(SiteNeeds):
    agent: AgentRef


class FreeSite(Message):
    corner: Position | None = Field(description="The lowest north-west one.")
    is_in_view: bool = Field(description="Whether the bot sees the place that the site should be near.")
    reason: str = Field(default="", description="Why there is none.")
