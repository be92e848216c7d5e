"""What bots see that a plan is made from."""

from pydantic import Field

from minehive_proto.basics import Items, Message, Position


class Deposit(Message):
    """A cluster of one kind of block, such as a tree's trunk, a vein or the ripe plants of a field."""

    block: str
    count: int
    position: Position = Field(description="The cluster's block that is cheapest to get at.")
    cover: int = Field(description="Solid blocks to dig through to reach it; 0 if it is exposed.")
    search_seconds: float = Field(
        default=0, description="Above 0 if nobody has seen it: how long tunnelling from there takes to find one block."
    )
    dive_seconds: float = Field(
        default=0, description="How much longer each block takes for the water on or beside it."
    )
    ripens_in: float = Field(default=0, description="Seconds until what grows here, or is sown here, can be taken.")
    roots: int = Field(default=0, description="How many of its blocks have to stay for it to grow back.")
    corner: Position | None = Field(default=None, description="The same for all bots that see this cluster.")


def own_plants(block: str) -> str:
    """What a deposit of the swarm's plants is called while they are not ripe."""
    return f"growing {block}"


class Herd(Message):
    """Grown animals of one kind that stand together."""

    animal: str
    count: int
    position: Position
    spared: int = Field(default=0, description="How many of them must not be killed.")
    is_kept: bool = Field(default=False, description="In the swarm's own pen, and so only for standing goals.")
    ripens_in: float = Field(default=0, description="Seconds until they come, for the monsters of the night.")


class Region(Message):
    """A square of the land."""

    position: Position = Field(description="Its middle, on the surface.")
    biome: str
    caves: list[str] = Field(default=[], description="The other biomes below.")
    blocks: list[str] = Field(default=[], description="The kinds that it holds at any height, whoever's they are.")


class Offer(Message):
    index: int = Field(description="From 1.")
    costs: Items
    item: str
    count: int
    enchantments: dict[str, int] = Field(default_factory=dict)
    left: int = Field(description="How often it can be taken before the villager restocks.")


class Merchant(Message):
    """A villager that has a trade and is nobody's, or a wandering trader."""

    uuid: str
    position: Position
    profession: str
    level: int
    offers: list[Offer] | None = Field(default=None, description="Unset until a bot has asked.")

    def name_of(self, offer: Offer) -> str:
        return f"offer {offer.index} of {self.uuid}"


class Chest(Message):
    """A chest or a barrel."""

    position: Position
    contents: Items | None = Field(default=None, description="Unset until a bot has looked inside.")
    other_half: Position | None = None

    @property
    def halves(self) -> list[Position]:
        return [self.position, self.other_half] if self.other_half else [self.position]


class Batch(Message):
    """What the hive has put into a furnace and not yet fetched."""

    item: str = Field(description="What comes out.")
    count: int
    seconds_left: float


class Furnace(Message):
    block: str = Field(description="furnace, smoker or blast_furnace")
    position: Position
    fuel: Items | None = Field(default=None, description="Unset until a bot has looked inside.")
    batch: Batch | None = None
    holds_others: bool = Field(default=False, description="It was seen to hold what the swarm did not put in.")


class Bench(Message):
    """A station that a bot stays at while it works, other than a crafting table."""

    block: str
    position: Position


class Spill(Message):
    """The swarm's items that lie on the ground, out of a broken chest or furnace."""

    position: Position = Field(description="The middle of a block, so that it is never taken for a chest's.")
    items: Items
    is_grave: bool = Field(default=False, description="They fell when the bot that tells of them died.")


class Danger(Message):
    """Open lava or a monster."""

    what: str
    position: Position


class Surroundings(Message):
    deposits: list[Deposit]
    tables: list[Position] = Field(description="Crafting tables that already stand.")
    furnaces: list[Furnace] = Field(default_factory=list)
    benches: list[Bench] = Field(default_factory=list)
    chests: list[Chest] = Field(default_factory=list)
    off_limits: list[Position] = Field(default_factory=list, description="Chests that the goal may not use.")
    furnaces_in_use: list[Position] = Field(default_factory=list, description="By a player, or by another goal.")
    spills: list[Spill] = Field(default_factory=list)
    herds: list[Herd] = Field(default_factory=list)
    merchants: list[Merchant] = Field(default_factory=list)
    dangers: list[Danger] = Field(default_factory=list)
    has_rock: bool = Field(default=False, description="There is overworld rock at the depths of ores.")
