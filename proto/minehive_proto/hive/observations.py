"""What the hive's bots have seen, pooled."""

from datetime import datetime
from typing import Any, Literal

from pydantic import Field

from minehive_proto.agents.messages import Empty
from minehive_proto.basics import Message, Place, Text, World
from minehive_proto.calls import Call

MAX_LISTED = 1000

Kind = Literal[
    "inventory", "chest", "contents", "station", "resource", "animal", "villager", "danger", "ground", "region"
]


class Sighting(Message):
    world: World
    kind: Kind
    name: str = Field(description="Of the bot, block, animal or danger, or a villager's UUID.")
    position: Place
    details: dict[str, Any]
    seen_by: str
    seen_at: datetime


class SightingQuery(Message):
    kind: Kind | None = None
    name: Text | None = None
    limit: int = Field(default=200, ge=1, le=MAX_LISTED)


class Sightings(Message):
    sightings: list[Sighting]


LIST_SIGHTINGS = Call("coop.list_sightings", SightingQuery, Sightings, "List what the bots have seen, newest first.")
FORGET_SIGHTINGS = Call("coop.forget_sightings", Empty, Empty, "Forget all that the bots have seen.")
