"""Work at the stations that a bot stays at, other than a crafting table."""

from collections import Counter
from typing import Literal

from pydantic import Field

from minehive_proto.basics import Items, Position
from minehive_proto.skills.skill import Gained, Getting

TEMPLATE, INGOT = "netherite_upgrade_smithing_template", "netherite_ingot"


class _AtBench(Getting[Gained, Literal["not_made", "in_use"]]):
    command = "craftRecipe"
    station_field = "bench"
    is_seen_through = True
    bench: Position | None = Field(default=None, description="A station that already stands.")
    bench_from: int | None = Field(default=None, description="The number of the step that places the station.")


class Cut(_AtBench):
    """Cut blocks at a stonecutter."""

    block: str
    each: int = Field(description="How many one block gives.")

    @property
    def spends(self) -> Items:
        return {self.block: self.count // self.each}

    def describe(self) -> str:
        return f"cut {self.count} {self.item} from {self.block}"


class Smith(_AtBench):
    """Upgrade diamond gear to netherite at a smithing table. It takes pieces without enchantments first."""

    base: str

    @property
    def spends(self) -> Items:
        return dict.fromkeys((TEMPLATE, self.base, INGOT), self.count)

    def describe(self) -> str:
        return f"upgrade {self.count} {self.base} to netherite"


class Roast(_AtBench):
    """Cook on a lit campfire that holds nobody else's food, four at a time."""

    command = "smeltItem"
    awaits_drops = True
    food: str

    @property
    def spends(self) -> Items:
        return {self.food: self.count}

    def describe(self) -> str:
        return f"cook {self.count} {self.food} on a campfire"


class Brew(_AtBench):
    """Brew three bottles at a time at a stand that holds nobody else's, adding one ingredient after the other."""

    base: str
    ingredients: list[str]
    stages: list[str] = Field(description="What each ingredient makes of the bottles. The last is `item`.")
    fuel: int = Field(description="Blaze powder.")

    @property
    def spends(self) -> Items:
        batches = -(-self.count // 3)
        return Counter({self.base: self.count, "blaze_powder": self.fuel}) + Counter(self.ingredients * batches)

    @property
    def named_items(self) -> list[str]:
        return [*self.spends, *self.stages]
