"""Planting, and getting what takes time to grow, to be laid or to bite."""

from typing import Literal

from pydantic import Field

from minehive_proto.basics import Items, Position
from minehive_proto.skills.gathering import Collected, DiggingCode
from minehive_proto.skills.skill import Gained, Getting, Result, Skill, Sought, Total
from minehive_proto.world.surroundings import own_plants

Watering = Literal["any", "near", "poured"]
# The longest that a hen takes between two eggs.
LAYING_SECONDS = 600
# Around 5 by 5 blocks, with a gate.
PEN_FENCES = 23


class Sown(Result):
    sown: Total
    position: Position | None = Field(default=None, description="Of the last plant.")


class Sow(Skill[Sown]):
    """Plant up to `count` seeds near `near`, on ground that is nobody's. A hoe makes the farmland."""

    command = "placeHere"
    is_divisible = shapes_land = True
    seed: str
    count: int
    near: Position
    water: Watering = Field(default="any", description="Whether farmland must have water near, or gets some poured.")
    fills_gaps: bool = Field(default=True, description="Gaps in others' fields of that crop are sown first.")
    ground: str | None = Field(default=None, description="The sighting that `near` comes from.")

    @property
    def sought(self) -> Sought | None:
        return Sought([self.ground], self.near) if self.ground else None

    @property
    def spends(self) -> Items:
        return {self.seed: self.count} | ({"water_bucket": 1} if self.water == "poured" else {})

    def describe(self) -> str:
        return f"sow {self.count} {self.seed} near {self.near}"


class Reap(Getting[Collected, DiggingCode | Literal["not_growing"]]):
    """Stay by the swarm's plants, take what ripens and plant it again. More are sown if they are too few."""

    command = "collectBlocks"
    is_divisible = only_adds = True
    block: str
    field: Position
    bone_meal: int = Field(default=0, description="About how much of it is used. With 0, the bot waits instead.")
    seconds: float = Field(default=0, description="How long the plants were expected to need.")

    @property
    def sought(self) -> Sought:
        return Sought([own_plants(self.block)], self.field)

    @property
    def spends(self) -> Items:
        return {"bone_meal": self.bone_meal} if self.bone_meal else {}

    @property
    def wait_seconds(self) -> float:
        return self.seconds

    def describe(self) -> str:
        return f"{'fertilise' if self.bone_meal else 'wait for'} and reap {self.count} {self.item} at {self.field}"


class GatherEggs(Getting[Gained, Literal["not_laying"]]):
    """Stay by hens that are nobody's, and pick up what they lay."""

    command = "collectBlocks"
    is_divisible = only_adds = True
    near: Position

    @property
    def sought(self) -> Sought:
        return Sought(["chicken"], self.near, is_animal=True)

    @property
    def wait_seconds(self) -> float:
        return LAYING_SECONDS

    def describe(self) -> str:
        return f"wait for the hens at {self.near} to lay {self.count} {self.item}"


class Bred(Result):
    born: Total


class Breed(Skill[Bred]):
    """Lure animals that are nobody's to each other with their food, and feed them in pairs."""

    command = "useOn"
    is_divisible = True
    animal: str
    food: str
    pairs: int
    near: Position

    @property
    def spends(self) -> Items:
        return {self.food: 2 * self.pairs}

    def describe(self) -> str:
        return f"breed {self.animal} at {self.near}"


class Penned(Result):
    position: Position | None = None


class Pen(Skill[Penned, Literal["got_away", "no_support"]]):
    """Fence wild ground near `near`, lead two wild animals in with their food, and hang the gate."""

    command = "placeHere"
    shapes_land = True
    animal: str
    food: str
    fence: str
    gate: str
    near: Position

    @property
    def spends(self) -> Items:
        return {self.fence: PEN_FENCES, self.gate: 1}

    @property
    def named_items(self) -> list[str]:
        return [self.fence, self.gate, self.food]

    def describe(self) -> str:
        return f"fence in two {self.animal} near {self.near}"


class Fish(Getting[Gained]):
    """Fish from the bank of the water at `near`, and keep whatever else bites."""

    command = "useOn"
    is_divisible = only_adds = True
    near: Position

    @property
    def sought(self) -> Sought:
        return Sought(["water"], self.near)
