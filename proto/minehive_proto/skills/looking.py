"""The queries."""

from pydantic import Field

from minehive_proto.agents.areas import Whereabout
from minehive_proto.agents.messages import Observation
from minehive_proto.agents.overview import Chart, ChartQuery
from minehive_proto.basics import Items, Message, Position
from minehive_proto.skills.sites import FreeSite, SiteCells, SiteContents, SiteNeeds
from minehive_proto.skills.skill import Query


class Observe(Query[Observation]):
    """What a plan is made from."""

    blocks: list[str]
    radius: float
    checks_way_out: bool = False


class ReadSite(SiteCells, Query[SiteContents]):
    """What stands on a site, and which of it is somebody's."""


class FindSite(SiteNeeds, Query[FreeSite]):
    """Free, level and dry ground for a building."""


class DrawChart(ChartQuery, Query[Chart]):
    """What all the bots of the runtime can put on a map."""


class Gaze(Query[Whereabout]):
    """Where a player stands, and the block in that player's crosshair."""

    player: str


class NearbyBlocks(Message):
    blocks: Items
    below: str
    legs: str
    head: str
    overhead: str | None


class Nearby(Query[NearbyBlocks]):
    """Counts the blocks around the bot, and names those in its own column."""

    radius: float


class BlockFacts(Message):
    name: str
    loaded: bool
    empty: bool
    plant: bool
    spared: str | None = Field(description="Why bots leave it alone.")


class ReadBlock(Query[BlockFacts]):
    position: Position = Field(description="In whole numbers.")


class NearbyEntity(Message):
    id: int
    name: str
    profession: str | None = Field(default=None, description="Of a villager or a wandering trader.")
    player: bool
    distance: float
    position: Position


class EntityList(Message):
    entities: list[NearbyEntity] = Field(description="Nearest first.")


class Entities(Query[EntityList]):
    radius: float


class Creature(Message):
    id: int
    name: str
    player: str | None
    spared: str | None = Field(description="Why bots leave it alone.")


class CreatureList(Message):
    creatures: list[Creature] = Field(description="Nearest first.")


class Creatures(Query[CreatureList]):
    """The one with this id, or else those of this type, or else the monsters."""

    radius: float
    id: int | None = None
    type: str | None = None


class Outfit(Message):
    worn: list[str]


class Worn(Query[Outfit]):
    """The armour that the bot wears, and what is in its off-hand."""


class Facing(Message):
    yaw: float
    pitch: float
    text: str


class Face(Query[Facing]):
    """The way to a point or to a player's eyes, or with `alike` the way that the player looks."""

    position: Position | None = None
    player: str | None = None
    alike: bool = False
    turn: bool = Field(default=False, description="The bot also turns that way. The asker must hold the limbs.")


class Sighted(Message):
    name: str
    distance: float
    position: Position | None = Field(default=None, description="Only of a block.")


class Picture(Message):
    png: str = Field(description="In base64.")
    middle: Sighted | None
    blocks: list[str] = Field(description="The commonest.")
    creatures: list[str]


class DrawView(Query[Picture]):
    """What the bot sees, by default the way that it looks. It does not turn."""

    yaw: float | None = None
    pitch: float | None = None


class ServerReply(Message):
    text: str
    failed: bool
    unknown: bool = Field(description="The server knows no such command, or hides it from the bot.")


class ServerCommand(Query[ServerReply]):
    line: str
