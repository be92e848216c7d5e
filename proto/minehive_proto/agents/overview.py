"""Messages for onlookers: the map of what the bots have seen, and a bot's modes."""

from pydantic import Field

from minehive_proto.basics import Message, Outcome, Place, World


class Tile(Message):
    """One chunk, seen from above."""

    world: World
    x: int = Field(description="In chunks of 16 blocks.")
    z: int
    rgb: str = Field(description="16 rows of 16 colours, from the north-west, three bytes each, in base64.")
    heights: str = Field(description="The y of the ground under any trees, likewise, as 16-bit little-endian numbers.")


class Figure(Message):
    name: str
    world: World
    position: Place
    yaw: float = Field(description="In radians, counterclockwise from north.")
    path: list[tuple[int, int]] = Field(default=[], description="The x and z of the blocks that a bot has yet to walk.")


class MapNews(Message):
    tiles: list[Tile] = Field(default=[], description="Those that are new or changed.")
    has_more: bool = Field(default=False, description="More tiles are waiting.")
    bots: list[Figure] = Field(default=[])
    players: list[Figure] = Field(default=[], description="Those that a bot can see.")


class ChartQuery(Message):
    after: int = Field(ge=0, description="The revision that the asker has.")


class Chart(MapNews):
    revision: int


class ModeView(Message):
    name: str
    description: str
    on: bool
    active: bool = Field(description="It drives the bot just now.")
    runs: int
    last: Outcome | None


class ModeList(Message):
    modes: list[ModeView]
