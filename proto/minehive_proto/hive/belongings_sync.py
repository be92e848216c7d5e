"""How runtimes tell and copy the record of what is the swarm's."""

from pydantic import Field

from minehive_proto.basics import Message, Text
from minehive_proto.calls import Call
from minehive_proto.world.belongings import Belonging, BelongingRef

PAGE = 1000


class BelongingsReport(Message):
    runtime: str
    changed: list[Belonging]
    gone: list[BelongingRef]
    after: int = Field(description="The last revision that the runtime has; 0 for none.")


class BelongingsNews(Message):
    changed: list[Belonging] = Field(description="By other runtimes.")
    own: list[BelongingRef] = Field(description="Changed by the runtime that asks.")
    revision: int
    has_more: bool
    total: int = Field(description="A runtime that knows of more than this has missed a removal, and reads all again.")


class BelongingsQuery(Message):
    block: Text | None = None
    containers: bool = Field(default=False, description="Only the swarm's chests, and what holds items of its own.")
    limit: int = Field(default=200, ge=1, le=PAGE)


class BelongingsList(Message):
    belongings: list[Belonging]


LIST_BELONGINGS = Call("coop.list_belongings", BelongingsQuery, BelongingsList, "List what is the swarm's.")
SYNC_BELONGINGS = Call(
    "coop.sync_belongings", BelongingsReport, BelongingsNews, "Store what a runtime's bots placed, and learn the rest."
)
