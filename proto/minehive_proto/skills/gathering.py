"""Getting items from the land and from animals."""

from typing import Literal

from pydantic import Field

from minehive_proto.basics import Items, Position, describe_items
from minehive_proto.skills.skill import Gained, Getting, Result, Skill, Sought, Total

DiggingCode = Literal["game_mode", "no_drops"]


class Collected(Gained):
    broken: Total
    position: Position | None = Field(default=None, description="Where a tunnel has led.")


class Collect(Skill[Collected, DiggingCode]):
    """Dig `blocks` until the bot holds `count` more of `item`; without an item, until `count` are broken."""

    command = "collectBlocks"
    is_divisible = only_adds = awaits_drops = roams = True
    blocks: list[str] = Field(min_length=1, json_schema_extra={"minItems": 0})  # else tsc takes it for a tuple
    count: int
    item: str | None = None
    near: Position | None = Field(default=None, description="Where to begin.")
    prospects: bool = Field(default=False, description="None has been seen at `near`: tunnel on from there to find it.")
    enough: int | None = Field(default=None, description="It also ends once the bot holds this many, as from a shaft.")
    exclude: list[Position] | None = Field(default=None, description="Blocks to leave alone.")

    @property
    def gains(self) -> Items:
        return {self.item: self.count} if self.item else {}

    @property
    def sought(self) -> Sought | None:
        return Sought(self.blocks, self.near) if self.near else None


class Harvest(Getting[Collected, DiggingCode]):
    """Take ripe plants and plant them again. `count` is what is left after that."""

    command = "collectBlocks"
    is_divisible = only_adds = True
    blocks: list[str]
    near: Position

    @property
    def sought(self) -> Sought:
        return Sought(self.blocks, self.near)


class Hunt(Getting[Gained, Literal["got_away"]]):
    """Kill grown animals that are nobody's, and pick up what they drop."""

    command = "attack"
    is_divisible = only_adds = True
    animal: str
    near: Position

    @property
    def sought(self) -> Sought:
        return Sought([self.animal], self.near, is_animal=True)


class Tend(Getting[Gained]):
    """Use a bucket, a bowl or shears on grown animals. A bucket of water catches a fish that is nobody's."""

    command = "useOn"
    animal: str
    tool: str
    near: Position

    @property
    def sought(self) -> Sought:
        return Sought([self.animal], self.near, is_animal=True)

    @property
    def spends(self) -> Items:
        return {} if self.tool == "shears" else {self.tool: self.count}


class Dig(Skill[Gained, Literal["game_mode", "not_received"]]):
    """Break one block and pick up its drop."""

    awaits_drops = shapes_land = True
    position: Position


class PickUp(Skill):
    id: int


class PickUpAll(Skill[Gained]):
    """Pick up the items within 8 blocks that are not known to be somebody else's."""


class Salvage(Skill[Gained, Literal["unsafe", "not_received"]]):
    """Pick up all of the swarm's that has spilled at a place. `items` are those that a plan counts on."""

    station_field = "at"
    is_divisible = awaits_drops = True
    at: Position
    items: Items

    @property
    def gains(self) -> Items:
        return self.items

    def describe(self) -> str:
        return f"pick up {describe_items(self.items)} at {self.at}"


class DigOut(Skill):
    """Dig the blocks that keep another bot in, the last one first."""

    command = "collectBlocks"
    is_divisible = shapes_land = True
    player: str
    blocks: list[Position]

    def describe(self) -> str:
        return f"dig {self.player} out"


class Recover(Skill[Result, Literal["unsafe", "not_received"]]):
    """Fetch what the bot dropped when it died."""

    awaits_drops = True
