"""What a step can ask of a bot."""

from collections import Counter
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from minehive_proto.basics import Items, Message, Position, describe_items
from minehive_proto.hive.blueprints import Cell, Site


class _Work(Message):
    kind: str
    command: ClassVar[str]
    """A bot that may not be given this command gets no such step."""
    is_divisible: ClassVar[bool] = False
    """Whether it can be called off halfway at no loss."""

    @property
    def gains(self) -> Items:
        return {}

    @property
    def spends(self) -> Items:
        return {}

    def describe(self) -> str:
        return f"{self.kind} {describe_items(self.gains or self.spends)}"


class _Getting(_Work):
    """Goes on until the bot holds `count` more of `item`."""

    item: str
    count: int

    @property
    def gains(self) -> Items:
        return {self.item: self.count}


class _Parting(_Work):
    items: Items

    @property
    def spends(self) -> Items:
        return self.items


class Gather(_Getting):
    """Dig `blocks`, starting at `near`."""

    kind: Literal["gather"] = "gather"
    command = "collectBlocks"
    is_divisible = True
    blocks: list[str]
    near: Position | None = None
    prospects: bool = Field(default=False, description="None has been seen at `near`: tunnel on from there to find it.")
    enough: int | None = Field(default=None, description="It also ends once the bot holds this many, as from a shaft.")


class Harvest(_Getting):
    """Take ripe plants and plant them again. `count` is what is left after that."""

    kind: Literal["harvest"] = "harvest"
    command = "collectBlocks"
    is_divisible = True
    crop: str
    near: Position


class Hunt(_Getting):
    """Kill grown animals and pick up what they drop."""

    kind: Literal["hunt"] = "hunt"
    command = "attack"
    is_divisible = True
    animal: str
    near: Position


class Tend(_Getting):
    """Use a bucket, a bowl or shears on animals."""

    kind: Literal["tend"] = "tend"
    command = "useOn"
    animal: str
    tool: str
    near: Position

    @property
    def spends(self) -> Items:
        return {} if self.tool == "shears" else {self.tool: self.count}


class Craft(_Getting):
    """Lay out `grid` (rows of item names) `runs` times."""

    kind: Literal["craft"] = "craft"
    command = "craftRecipe"
    runs: int
    grid: list[list[str | None]]
    table: Position | None = Field(default=None, description="A crafting table that already stands.")
    table_from: int | None = Field(default=None, description="The number of the step that places the table.")

    @property
    def spends(self) -> Items:
        return Counter([cell for row in self.grid for cell in row if cell] * self.runs)


class Place(_Work):
    """Put a block from the inventory on free ground beside the bot."""

    kind: Literal["place"] = "place"
    command = "placeHere"
    item: str

    @property
    def spends(self) -> Items:
        return {self.item: 1}

    def describe(self) -> str:
        return f"place {self.item}"


class Load(_Work):
    """Put `count` of `item` and the fuel into an idle furnace, and leave it burning."""

    kind: Literal["load"] = "load"
    command = "smeltItem"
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


class Unload(_Getting):
    """Wait at a furnace for what comes out, and take it."""

    kind: Literal["unload"] = "unload"
    command = "smeltItem"
    is_divisible = True
    furnace: Position | None = None
    furnace_from: int | None = None


class Take(_Work):
    kind: Literal["take"] = "take"
    command = "takeFromChest"
    chest: Position
    items: Items

    @property
    def gains(self) -> Items:
        return self.items

    def describe(self) -> str:
        return f"take {describe_items(self.items)} from the chest at {self.chest}"


class Store(_Parting):
    kind: Literal["store"] = "store"
    command = "putInChest"
    chest: Position

    def describe(self) -> str:
        return f"put {describe_items(self.items)} in the chest at {self.chest}"


class Give(_Parting):
    """Hand items to another bot, which is busy catching them meanwhile."""

    kind: Literal["give"] = "give"
    command = "givePlayer"
    to: str

    def describe(self) -> str:
        return f"give {describe_items(self.items)} to {self.to}"


class Deliver(_Parting):
    """Hand items to a player."""

    kind: Literal["deliver"] = "deliver"
    command = "givePlayer"
    to: str
    near: Position | None = Field(default=None, description="Where the player was last seen.")

    def describe(self) -> str:
        return f"deliver {describe_items(self.items)} to {self.to}"


class Discard(_Parting):
    """Throw away what is of no use, to make room."""

    kind: Literal["discard"] = "discard"
    command = "discard"


class Sow(_Work):
    """Plant `count` seeds on free farmland near `near`, tilling more if the bot has a hoe."""

    kind: Literal["sow"] = "sow"
    command = "placeHere"
    is_divisible = True
    seed: str
    count: int
    near: Position

    @property
    def spends(self) -> Items:
        return {self.seed: self.count}


class Inspect(_Work):
    """Look into a chest or a furnace."""

    kind: Literal["inspect"] = "inspect"
    command = "viewChest"
    is_divisible = True
    at: Position
    worth_seconds: float | None = Field(default=None, description="The longest detour, digging included, to get there.")

    def describe(self) -> str:
        return f"look inside the block at {self.at}"


class Recount(_Work):
    """Find out what became of the items of a step that was cut short, and take back those that lie about."""

    kind: Literal["recount"] = "recount"
    command = "inventory"
    is_divisible = True
    items: Items
    expected: Items = Field(description="What the bot holds if none of them is elsewhere.")
    player: str | None = Field(default=None, description="Whom they were tossed to.")
    at: Position | None = Field(default=None, description="The chest or furnace that they were meant for.")
    smelting: tuple[str, str] | None = Field(default=None, description="What was to go into the furnace, and come out.")

    def describe(self) -> str:
        return f"find out what became of {describe_items(self.items)}"


class Explore(_Work):
    """Head for a place, and stop early on seeing one of the blocks or animals."""

    kind: Literal["explore"] = "explore"
    command = "moveAway"
    is_divisible = True
    toward: Position
    blocks: list[str]
    animals: list[str]
    around: Position | None = Field(default=None, description="The middle of the search that this trip is part of.")
    known: list[Position] = Field(default_factory=list, description="Deposits of those blocks that are no news.")

    def describe(self) -> str:
        return f"explore toward {self.toward}"


class Walk(_Work):
    """Go to where a hand-over will be, so that the other bot need not wait for the walk."""

    kind: Literal["walk"] = "walk"
    command = "goToCoordinates"
    is_divisible = True
    to: Position

    def describe(self) -> str:
        return f"go to {self.to}"


class Lay(_Work):
    """Go to a building site, make as many of these cells right as can be, and get out of the others' way."""

    kind: Literal["lay"] = "lay"
    command = "placeHere"
    is_divisible = True
    cells: list[Cell]
    site: Site
    level: int | None = Field(default=None, description="The y up to which the team is laying blocks.")
    scaffolding: int = Field(default=0, description="Dirt to carry before starting; it is dug nearby.")
    leaves: bool = Field(default=False, description="Afterwards come down, take the scaffolds away and fill the holes.")
    holes: list[Position] = Field(default_factory=list, description="Those that the team has left open.")
    scaffolds: list[Position] = Field(default_factory=list, description="Those that the team has left standing.")

    @property
    def spends(self) -> Items:
        return Counter(cell.item for cell in self.cells if cell.item)

    def describe(self) -> str:
        if self.spends:
            return f"lay {describe_items(self.spends)}"
        if self.cells:
            return f"clear {len(self.cells)} blocks from the site"
        return "leave the site and clear up" if self.leaves else "stand by at the site"


Work = Annotated[
    Gather | Harvest | Hunt | Tend | Craft | Place | Load | Unload | Take | Store | Give | Deliver | Discard | Sow
    | Inspect | Recount | Explore | Walk | Lay,
    Field(discriminator="kind"),
]  # fmt: skip
