"""What a goal took, threw away and left behind."""

from collections import Counter
from typing import Literal

from pydantic import Field

from minehive_proto.basics import Items, Message, Position, describe_items

MOST_TOLD = 5


class Lot(Message):
    items: Items
    place: Literal["chest", "furnace", "field", "pen"]
    position: Position | None = Field(description="None for the sum of those that there was no room to list.")
    bot: str

    @property
    def where(self) -> str:
        return f"the {self.place} at {self.position}" if self.position else f"other {self.place}s"


class GoalAccount(Message):
    taken: list[Lot] = Field(default=[], description="From chests, fields and the fuel in shared furnaces.")
    thrown_away: Items = Field(default={}, description="To make room.")
    left: list[Lot] = Field(default=[], description="Its items in furnaces and fields, and in chests to make room.")

    def tell_account(self) -> str:
        told = [f"{lot.bot} took {describe_items(lot.items)} from {lot.where}." for lot in self.taken[:MOST_TOLD]]
        told += _rest("Also taken", self.taken)
        if self.thrown_away:
            told.append(f"Thrown away to make room: {describe_items(self.thrown_away)}.")
        told += [f"{lot.bot} left {describe_items(lot.items)} in {lot.where}." for lot in self.left[:MOST_TOLD]]
        return " ".join(told + _rest("Also left", self.left))


def _rest(heading: str, lots: list[Lot]) -> list[str]:
    items = sum((Counter(lot.items) for lot in lots[MOST_TOLD:]), Counter[str]())
    return [f"{heading}, at places that `minehive goal --list --json` lists: {describe_items(items)}."] if items else []
