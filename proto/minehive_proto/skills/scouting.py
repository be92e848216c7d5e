"""Finding out for the hive what no bot can see from where it stands."""

from pydantic import Field

from minehive_proto.basics import Items, Position, describe_items
from minehive_proto.skills.making import AtFurnace
from minehive_proto.skills.skill import Result, Skill, Stock, Tally
from minehive_proto.skills.walking import Walked

MOST_NAMED = 3


class Explored(Walked):
    found: bool = False


class Explore(Skill[Explored]):
    """Head for a place. On seeing one of the blocks or animals, turn to that, and stop once a survey would find it."""

    command = "moveAway"
    is_divisible = only_adds = True
    toward: Position
    blocks: list[str]
    animals: list[str]
    around: Position | None = Field(default=None, description="The middle of the search that this trip is part of.")
    known: list[Position] = Field(default_factory=list, description="Deposits and herds of those that are no news.")
    surveyed: Position | None = Field(default=None, description="Where the bot last surveyed, if it has walked on.")

    def describe(self) -> str:
        names = [*self.blocks, *self.animals]
        sought = ", ".join(names[:MOST_NAMED]) + (" and the like" if len(names) > MOST_NAMED else "")
        return f"explore toward {self.toward}" + (f" for {sought}" if sought else "")


class Inspect(Skill[AtFurnace]):
    """Look into a chest or a furnace. Of a chest it tells only the `contents`."""

    command = "viewChest"
    station_field = "at"
    is_divisible = True
    at: Position
    worth_seconds: float | None = Field(default=None, description="The longest detour, digging included, to get there.")

    def describe(self) -> str:
        return f"look inside the block at {self.at}"


class Recounted(Result):
    held: Items | None = Field(default=None, description="The inventory, once it has been counted.")
    received: Tally
    lying: Stock
    lying_at: str | None = None
    contents: Stock


class Recount(Skill[Recounted]):
    """Find out what became of the items of a step that was cut short, and take back those that lie about."""

    command = "inventory"
    is_divisible = True
    items: Items
    expected: Items = Field(description="What the bot holds if none of them is elsewhere.")
    player: str | None = Field(default=None, description="Whom they were tossed to.")
    at: Position | None = Field(default=None, description="The chest or furnace that they were meant for.")
    smelting: tuple[str, str] | None = Field(default=None, description="What was to go into the furnace, and come out.")

    def describe(self) -> str:
        return f"find out what became of {describe_items(self.items)}"
