"""Holding, using and getting rid of items."""

from typing import Literal

from pydantic import Field

from minehive_proto.basics import Items, Position, describe_items
from minehive_proto.skills.skill import Gained, Parting, Result, Skill, Stock


class Equip(Skill):
    """Put armour on, a shield into the off-hand and anything else into the main hand."""

    item: str

    @property
    def named_items(self) -> list[str]:
        return [self.item]

    def describe(self) -> str:
        return f"equip {self.item}"


class Unequip(Skill):
    """Empty the main hand."""


class Used(Gained):
    spent: Stock


class Use(Skill[Used, Literal["no_effect"]]):
    """Right-click with an item or the bare hand: on a kind of block, on a kind of entity or on nothing."""

    item: str | None = None
    block: str | None = None
    position: Position | None = Field(default=None, description="The one block that is meant.")
    entity: str | None = None

    @property
    def named_items(self) -> list[str]:
        return [self.item] if self.item else []


class Discard(Skill):
    """Walk a few blocks off, throw the items further still, and come back."""

    item: str
    count: int

    @property
    def spends(self) -> Items:
        return {self.item: self.count}


class Jettison(Parting):
    """Throw the items away where the bot stands, even in a shaft, or as many of them as it has."""

    command = "discard"

    def describe(self) -> str:
        return f"discard {describe_items(self.items)}"


class Printout(Result):
    output: str = ""


class RunCode(Skill[Printout, Literal["code_failed"]]):
    """Run an admin's JavaScript as the body of an async function. This is no sandbox: the code has the real bot."""

    shapes_land = True
    code: str
