"""Work at the stations that a bot stays at, other than a crafting table."""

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
