"""Putting blocks down."""

from collections import Counter
from typing import Literal, Self

from pydantic import Field

from minehive_proto.basics import Items, Position, describe_items
from minehive_proto.skills.skill import Result, Skill, Tally
from minehive_proto.world.block_states import AIR
from minehive_proto.world.blueprints import Cell, Site

SupportSide = Literal["bottom", "top", "north", "south", "east", "west", "side"]


class Placed(Result):
    position: Position | None = None


class PlaceBlock(Skill[Placed, Literal["no_support"]]):
    """Put a block from the inventory at `position`, where the bot stands, or else on free ground beside it."""

    kind = "place"
    command = "placeHere"
    item: str
    position: Position | None = None
    here: bool = False
    side: SupportSide = Field(default="bottom", description="Where the block to place against should be.")
    is_for_user: bool = Field(default=False, description="It does not become the swarm's.")

    @property
    def spends(self) -> Items:
        return {self.item: 1}

    def describe(self) -> str:
        return f"place {self.item}"


class Torch(Skill[Placed, Literal["no_support"]]):
    """Put a torch where the bot stands, unless that is in or on something built."""


class Laid(Result):
    laid: int = 0
    left: int = 0
    gained: Tally
    lacks_dirt: bool = False
    full: list[Position] = Field(default=[], description="Containers that stay, since they hold something.")
    holes: list[Position] = Field(default=[])
    scaffolds: list[Position] = Field(default=[])


class Lay(Skill[Laid]):
    """Go to a building site, make as many of these cells right as can be, and get out of the others' way."""

    command = "placeHere"
    is_divisible = shapes_land = True
    cells: list[Cell]
    site: Site
    level: int | None = Field(default=None, description="The y up to which the team is laying blocks.")
    scaffolding: int = Field(default=0, description="Dirt to carry before starting; it is dug nearby.")
    leaves: bool = Field(default=False, description="Afterwards come down, take the scaffolds away and fill the holes.")
    returns: bool = Field(default=False, description="It leaves only for supplies, so it keeps its dirt.")
    holes: list[Position] = Field(default_factory=list, description="Those that the team has left open.")
    scaffolds: list[Position] = Field(default_factory=list, description="Those that the team has left standing.")
    is_land_work: bool = Field(default=False, description="Drops are picked up, and tidying forgets the site's marks.")
    summary: Items = Field(default={}, description="Once it has ended: its cells by item, with air for those to clear.")

    @property
    def _tally(self) -> Items:
        return self.summary or Counter(cell.item or AIR.name for cell in self.cells)

    @property
    def spends(self) -> Items:
        return {item: count for item, count in self._tally.items() if item != AIR.name}

    def summed_up(self) -> Self:
        """Without what only its bot needed, since a goal's past steps are read again and again."""
        site = self.site.model_copy(update={"tops": [], "spared": []})
        return self.model_copy(update={"cells": [], "site": site, "summary": dict(self._tally)})

    def describe(self) -> str:
        if self.spends:
            return f"lay {describe_items(self.spends)}"
        if self._tally:
            return f"clear {self._tally[AIR.name]} blocks from the site"
        return "leave the site and clear up" if self.leaves else "stand by at the site"
