"""Work at an anvil, which costs levels."""

from typing import Literal

from pydantic import Field

from minehive_proto.basics import Position
from minehive_proto.skills.skill import Result, Skill


class Forged(Result):
    level_needed: int = Field(default=0, description="What the anvil asks for, once it has said so.")


class _AtAnvil(Skill[Forged, Literal["needs_anvil", "needs_levels", "not_made"]]):
    """The item keeps its name."""

    station_field = "anvil"
    is_seen_through = True
    item: str
    anvil: Position | None = Field(default=None, description="Default: the nearest that the bot may use.")
    anvil_from: int | None = Field(default=None, description="The number of the step that places the anvil.")


class Repair(_AtAnvil):
    """Mend a worn `item` with the material that it is made of. An enchanted one comes first."""

    command = "repairItem"

    def describe(self) -> str:
        return f"mend {self.item}"


class ApplyBook(_AtAnvil):
    """Put what an enchanted book holds onto `item`."""

    command = "applyBook"
    enchantment: str = Field(default="", description="Which book, if the bot has different ones.")

    @property
    def named_items(self) -> list[str]:
        return [self.item, "enchanted_book"]

    def describe(self) -> str:
        return f"put {self.enchantment or 'a book'} on {self.item}"
