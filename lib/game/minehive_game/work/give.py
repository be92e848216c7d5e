from typing import Annotated, Any, ClassVar

from pydantic import Field

from minehive_game.data import INVENTORY_SLOTS, GameData
from minehive_game.goals import parse_goal
from minehive_game.work.base import Hands, ItemName, Whole, Work
from minehive_proto.basics import Items, Outcome


class Give(Work):
    action = "give"
    example = '{"item":"iron_ingot","count":5}'
    commands: ClassVar[tuple[str, ...]] = ("givePlayer",)

    item: ItemName
    count: Annotated[Whole, Field(ge=1, le=INVENTORY_SLOTS * 64)] = 1

    @classmethod
    def from_words(cls, words: str, game: GameData) -> dict[str, Any]:
        items = parse_goal(words, game) if words else {}
        if len(items) != 1:
            raise ValueError("Name one kind of item")
        item, count = items.popitem()
        return {"item": item, "count": count}

    @property
    def delivers(self) -> Items:
        return {self.item: self.count}

    def describe(self) -> str:
        return f"{self.action} {self.count} {self.item}"

    async def perform(self, hands: Hands) -> Outcome:
        if hands.other is None:
            return Outcome(status="done", text=f"Holds {self.count} {self.item}.")
        await hands.find_other()
        return await hands.act("give", player=hands.other, items=self.delivers)
