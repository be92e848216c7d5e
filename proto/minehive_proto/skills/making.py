"""Work at crafting tables and furnaces."""

from collections import Counter
from typing import Literal

from pydantic import Field

from minehive_proto.basics import Items, Position
from minehive_proto.skills.skill import Getting, Result, Skill, Stock, Tally, Total

SmeltingCode = Literal["in_use", "no_fuel", "not_made"]


class Crafted(Result):
    gained: Total


class Craft(Getting[Crafted, Literal["needs_table", "not_made"]]):
    """Lay out `grid` (rows of item names) `runs` times."""

    command = "craftRecipe"
    station_field = "table"
    is_seen_through = True
    runs: int
    grid: list[list[str | None]]
    table: Position | None = Field(default=None, description="A crafting table that already stands.")
    table_from: int | None = Field(default=None, description="The number of the step that places the table.")

    @property
    def spends(self) -> Items:
        return Counter([cell for row in self.grid for cell in row if cell] * self.runs)


class AtFurnace(Result):
    furnace: Position | None = None
    contents: Items | None = Field(default=None, description="The input and the output, once the bot has seen them.")
    fuel: Stock
    left: Stock
    """The swarm's items that are still inside."""
    holds_others: bool = False
    used: Stock
    """What a load burns of the owner's fuel."""
    taken: Tally
    smelted: Total
    gained: Tally


class Smelt(Skill[AtFurnace, SmeltingCode | Literal["needs_furnace"]]):
    """Smelt `count` of `item`, waiting at the furnace, and take back what is left over."""

    is_seen_through = True
    item: str
    result: str
    count: int
    fuels: list[tuple[str, int]] = Field(description="Names with their burn ticks, the first choice first.")
    furnace: Position | None = Field(default=None, description="Default: the nearest free one.")

    @property
    def spends(self) -> Items:
        return {self.item: self.count}


class Load(Skill[AtFurnace, SmeltingCode]):
    """Put `count` of `item` and the fuel into an idle furnace, and leave it burning."""

    command = "smeltItem"
    moves_items = True
    station_field = "furnace"
    item: str
    count: int
    result: str
    fuel: Items = Field(description="One kind; none if the furnace has enough.")
    block: str = "furnace"
    furnace: Position | None = Field(default=None, description="A furnace that already stands.")
    furnace_from: int | None = Field(default=None, description="The number of the step that places the furnace.")

    @property
    def spends(self) -> Items:
        return Counter({self.item: self.count}) + Counter(self.fuel)

    def describe(self) -> str:
        return f"load a {self.block} with {self.count} {self.item}"


class Unload(Getting[AtFurnace, SmeltingCode]):
    """Wait at a furnace for what comes out. All that is ready is taken, but nothing that a player has added."""

    command = "smeltItem"
    station_field = "furnace"
    is_divisible = moves_items = True
    arrivals = "taken"
    furnace: Position | None = None
    furnace_from: int | None = None


class ClearFurnace(Skill[AtFurnace]):
    """Take everything out of the nearest furnace. For a goal it takes only what is the swarm's or shared."""

    is_seen_through = True
