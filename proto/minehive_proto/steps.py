"""A plan's steps, and what a bot sees that a plan is made from."""

from typing import Annotated, Literal

from pydantic import Field

from minehive_proto.basics import Items, Message, Position, describe_items


class Deposit(Message):
    """A cluster of one kind of block, such as a tree's trunk or a vein."""

    block: str
    count: int
    position: Position = Field(description="The cluster's block that is cheapest to get at.")
    cover: int = Field(description="Solid blocks to dig through to reach it; 0 if it is exposed.")


class Gather(Message):
    """Dig `blocks`, starting at `near`, until the bot holds `count` more of `item`."""

    kind: Literal["gather"] = "gather"
    item: str
    count: int
    blocks: list[str]
    near: Position | None = None


class Craft(Message):
    """Lay out `grid` (rows of item names) `runs` times, which makes `count` of `item`."""

    kind: Literal["craft"] = "craft"
    item: str
    count: int
    runs: int
    grid: list[list[str | None]]
    table: Position | None = Field(None, description="A crafting table that already stands.")
    table_from: int | None = Field(None, description="The number of the step that places the table.")


class Place(Message):
    """Put a block from the inventory on free ground beside the bot."""

    kind: Literal["place"] = "place"
    item: str


class Give(Message):
    """Hand items to another bot, which is busy catching them meanwhile."""

    kind: Literal["give"] = "give"
    to: str
    items: Items


Work = Annotated[Gather | Craft | Place | Give, Field(discriminator="kind")]


class Step(Message):
    number: int
    bot: str
    work: Work
    after: list[int] = Field(description="Numbers of the steps that must be done first; all are lower than this one.")
    estimate_seconds: float

    @property
    def bots(self) -> list[str]:
        return [self.bot, self.work.to] if isinstance(self.work, Give) else [self.bot]

    @property
    def items(self) -> list[str]:
        """Those that the step makes, moves or uses up."""
        match work := self.work:
            case Give():
                return list(work.items)
            case Craft():
                return [work.item, *(cell for row in work.grid for cell in row if cell)]
            case _:
                return [work.item]

    def describe(self) -> str:
        match work := self.work:
            case Gather() | Craft():
                return f"{work.kind} {work.count} {work.item}"
            case Place():
                return f"place {work.item}"
            case Give():
                return f"give {describe_items(work.items)} to {work.to}"
