"""Work at chests."""

from typing import Literal

from pydantic import Field

from minehive_proto.basics import Items, Position, describe_items
from minehive_proto.skills.skill import Parting, Result, Skill, Stock, Tally


class AtChest(Result):
    chest: Position | None = None
    contents: Items | None = Field(default=None, description="What it holds afterwards, if it was opened.")
    taken: Tally
    stored: Tally


class Take(Skill[AtChest]):
    command = "takeFromChest"
    station_field = "chest"
    is_seen_through = moves_items = True
    arrivals = "taken"
    items: Items
    chest: Position | None = Field(default=None, description="Default: the nearest.")

    @property
    def gains(self) -> Items:
        return self.items

    def describe(self) -> str:
        return f"take {describe_items(self.items)} from the chest at {self.chest}"


class Store(Parting[AtChest, Literal["chest_full"]]):
    command = "putInChest"
    station_field = "chest"
    is_seen_through = moves_items = True
    arrivals = "stored"
    chest: Position | None = Field(default=None, description="Default: the nearest.")
    is_spare: bool = Field(default=False, description="It makes room, and is no part of what the goal delivers.")

    def describe(self) -> str:
        return f"put {describe_items(self.items)} in the chest at {self.chest}"


class ChestView(Result):
    chest: Position | None = None
    items: Stock


class ViewChest(Skill[ChestView]):
    """Look into the nearest chest."""
