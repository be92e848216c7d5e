"""Dealing with villagers. For a goal, a bot deals only with those that are nobody's."""

from typing import Literal

from pydantic import Field

from minehive_proto.basics import Items, Position, describe_items
from minehive_proto.skills.skill import Code, Gained, R, Result, Skill, Tally
from minehive_proto.world.surroundings import Offer


class _Dealing(Skill[R, Code]):
    villager: int | str = Field(description="Its entity id, or its UUID, which outlasts a reload of its chunk.")
    near: Position | None = None


class Browsed(Result):
    offers: list[Offer] = Field(default_factory=list)


class Browse(_Dealing[Browsed, Literal["no_offers"]]):
    """Go to a villager and read its offers."""

    command = "showVillagerTrades"
    is_divisible = only_adds = True

    def describe(self) -> str:
        return f"look at the offers of the villager at {self.near}"


class Traded(Gained):
    spent: Tally


class Trade(_Dealing[Traded, Literal["no_offers", "sold_out", "changed"]]):
    """Take a villager's offer `count` times."""

    command = "tradeWithVillager"
    index: int = Field(description="From 1.")
    count: int
    expected: Offer | None = Field(default=None, description="The bot buys nothing else, and at no higher price.")

    @property
    def gains(self) -> Items:
        return {self.expected.item: self.expected.count * self.count} if self.expected else {}

    @property
    def spends(self) -> Items:
        return {item: each * self.count for item, each in self.expected.costs.items()} if self.expected else {}

    def describe(self) -> str:
        return f"buy {describe_items(self.gains)} for {describe_items(self.spends)} from the villager at {self.near}"
