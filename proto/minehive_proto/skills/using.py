"""Getting items by using one thing on another."""

from typing import ClassVar, Literal

from pydantic import Field

from minehive_proto.basics import Items, Position
from minehive_proto.skills.skill import Gained, Getting, Sought


class _Using(Getting[Gained, Literal["game_mode"]]):
    command = "useOn"
    awaits_drops = True


class _UsingAt(_Using):
    """Works at blocks that were seen at `near`, and that are nobody's."""

    is_divisible = True
    source: ClassVar[str] = ""
    """The name of those blocks, unless it is that of the item."""
    near: Position

    @property
    def sought(self) -> Sought:
        return Sought([self.source or self.item], self.near)


class Scoop(Getting[Gained]):
    """Fill buckets or bottles. Unless it is a direct order, water is taken only where it fills up again."""

    command = "collectBlocks"
    is_divisible = True
    block: str
    vessel: str = "bucket"
    near: Position | None = None

    @property
    def spends(self) -> Items:
        return {self.vessel: self.count}

    @property
    def sought(self) -> Sought | None:
        return Sought([self.block], self.near) if self.near else None


class Cast(_UsingAt):
    """Pour water into a pool of lava, dig the obsidian, and take the water back."""

    source = "lava"

    @property
    def named_items(self) -> list[str]:
        return [self.item, "water_bucket", "bucket"]


class _Wetting(_UsingAt):
    source = "water"
    block: str

    @property
    def spends(self) -> Items:
        return {self.block: self.count}


class Harden(_Wetting):
    """Put each `block` of concrete powder into the water at a bank, and dig it out again."""


class Soak(_Wetting):
    """Fill a bottle, pour it over a `block` from the inventory, and dig up the mud."""

    shapes_land = True

    @property
    def named_items(self) -> list[str]:
        return [self.item, self.block, "glass_bottle", "potion"]


class Treat(_Using):
    """Put down each `block` from the inventory, use a tool on it and dig it up again."""

    is_seen_through = True
    block: str
    tool: str = Field(description="An item, or a kind of tool such as axe.")

    @property
    def spends(self) -> Items:
        return {self.block: self.count}


class TakeHoney(_UsingAt):
    """Put a campfire under a full wild nest, use shears or a bottle on the nest, and break the campfire."""

    source = "bee_nest"
    tool: str
    nests: int

    @property
    def spends(self) -> Items:
        return {"campfire": self.nests} | ({} if self.tool == "shears" else {self.tool: self.nests})

    def describe(self) -> str:
        return f"take {self.count} {self.item} from wild bees"


class Propagate(_UsingAt):
    """Use bone meal on a tall flower, which drops another."""

    @property
    def spends(self) -> Items:
        return {"bone_meal": self.count}


class Dye(Getting[Gained]):
    """Dye grown sheep that are nobody's, and shear them."""

    command = "useOn"
    is_divisible = True
    dye: str
    sheep: int
    near: Position

    @property
    def spends(self) -> Items:
        return {self.dye: self.sheep}

    @property
    def sought(self) -> Sought:
        return Sought(["sheep"], self.near, is_animal=True)

    def describe(self) -> str:
        return f"dye and shear sheep for {self.count} {self.item}"


class Compost(_Using):
    """Put down a composter, feed it until it has given enough, and dig it up again."""

    is_seen_through = True
    plants: Items = Field(description="The most that it may put in.")

    @property
    def spends(self) -> Items:
        return self.plants

    @property
    def named_items(self) -> list[str]:
        return [self.item, *self.plants, "composter"]
