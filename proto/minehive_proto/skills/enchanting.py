"""Enchanting, and the digging that takes Silk Touch."""

from typing import Literal

from pydantic import Field

from minehive_proto.basics import Position
from minehive_proto.skills.gathering import Collect
from minehive_proto.skills.skill import Result, Skill, Total


class CollectWhole(Collect):
    """Dig blocks that drop as themselves only under Silk Touch."""

    needs_silk_touch = True

    def describe(self) -> str:
        return f"collect {self.count} {self.item} with Silk Touch"


class Enchanted(Result):
    is_enchanted: bool = False
    tries: Total
    """How many of the scrap it has enchanted."""
    level_needed: int = Field(default=0, description="What the wanted offer asks for, if there is one.")


class Enchant(Skill[Enchanted, Literal["not_made"]]):
    """Enchant `item` once the table hints at `enchantment`. Until then each enchantment of `scrap` brings new offers.

    It also ends well if levels, lapis or scrap run out first.
    """

    command = "craftRecipe"
    station_field = "table"
    is_seen_through = True
    item: str
    enchantment: str
    scrap: str
    table: Position

    @property
    def named_items(self) -> list[str]:
        return [self.item, self.scrap, "lapis_lazuli"]

    def describe(self) -> str:
        return f"try for {self.enchantment} on {self.item}"
