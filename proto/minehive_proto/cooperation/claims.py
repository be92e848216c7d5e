"""Messages and subjects about claims."""

import math
from datetime import datetime
from typing import Annotated, Literal, Self

from pydantic import Field, StringConstraints

from minehive_proto.agents.messages import Empty
from minehive_proto.basics import MAX_COORDINATE, BotName, Dimension, Message, Place, Position, Text, in_dimension
from minehive_proto.calls import Call, Signal
from minehive_proto.faults import Fault

MAX_SITE_SIDE = 512
SITE_SECONDS = 600
MAX_SECONDS = 86_400
MAX_NAME_CHARACTERS = 120


class BlockPosition(Message):
    x: int
    y: int
    z: int

    def __str__(self) -> str:
        return f"{self.x},{self.y},{self.z}"


class Target(Message):
    """What is claimed. An intent claims nothing, and only tells what its holder is at."""

    kind: Literal["block", "furnace", "animal", "site", "intent"]
    name: Annotated[str, StringConstraints(max_length=MAX_NAME_CHARACTERS)]
    low: BlockPosition | None = Field(default=None, description="The block or furnace, or a site's lowest corner.")
    high: BlockPosition | None = Field(default=None, description="A site's highest corner, which is included.")
    entity: int | None = Field(default=None, description="The server's id of an animal.")
    dimension: Dimension | None = Field(default=None, description="Null is every dimension.")

    @classmethod
    def site(cls, corner: Position, opposite: Position, dimension: str | None) -> Self:
        spans = {axis: sorted(math.floor(getattr(each, axis)) for each in (corner, opposite)) for axis in "xyz"}
        if any(high - low >= MAX_SITE_SIDE or max(-low, high) > MAX_COORDINATE for low, high in spans.values()):
            raise Fault("invalid", f"A site lies within the world, and has at most {MAX_SITE_SIDE} blocks a side.")
        low, high = (BlockPosition(**{axis: span[end] for axis, span in spans.items()}) for end in (0, 1))
        return cls(kind="site", name="site", low=low, high=high, dimension=dimension)

    @classmethod
    def site_around(cls, middle: Place, radius: int) -> Self:
        low, high = (Position(x=middle.x + by, y=middle.y + by, z=middle.z + by) for by in (-radius, radius))
        return cls.site(low, high, middle.dimension)

    def __str__(self) -> str:
        """As chat forms write it."""
        parts = (self.name, self.low, self.high, None if self.entity is None else f"#{self.entity}")
        return " ".join(str(part) for part in parts if part) + in_dimension(self.dimension)


class WantedClaim(Message):
    holder: BotName
    target: Target


class Wants(Message):
    """All that one runtime's bots claim at this moment. What is left out is released."""

    runtime: str
    wants: list[WantedClaim]


class Claim(Message):
    id: str
    holder: str
    target: Target
    expires_at: datetime
    runtime: str | None = Field(default=None, description="The one that renews it, if a bot made it.")
    guest: bool = Field(default=False, description="Bots respect a guest's claim only while they have a choice.")


class Board(Message):
    now: datetime
    claims: list[Claim]


class NewSite(Message):
    """A box between two corners, both included, in which no bot but `holder` digs or places."""

    low: Position
    high: Position
    dimension: Dimension | None = Field(default=None, description="Default: every dimension.")
    holder: BotName | None = None
    seconds: float = Field(default=SITE_SECONDS, ge=1, le=MAX_SECONDS)


class ClaimRef(Message):
    id: Text


SYNC_CLAIMS = Call("coop.sync_claims", Wants, Board, "Claim, renew and release for a runtime's bots.", 2)
LIST_CLAIMS = Call("coop.list_claims", Empty, Board, "List the claims and intents in force.")
CLAIM_SITE = Call("coop.claim_site", NewSite, Claim, "Claim a site as the operator.")
RELEASE_CLAIM = Call("coop.release_claim", ClaimRef, Empty, "Release a claim that no runtime renews.")
CLAIMS_CHANGED = Signal("coop.claims_changed", "Runtimes should sync their claims now.")
