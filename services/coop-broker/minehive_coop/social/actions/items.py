"""Actions that end in a hand-over. What the doer has to get first becomes a goal of the hive."""

from typing import Annotated, Any, ClassVar

from pydantic import Field

from minehive_coop.social.actions.action import Action, ItemName, Whole
from minehive_game.data import INVENTORY_SLOTS, GameData
from minehive_game.words.goals import parse_goal
from minehive_proto.basics import Items
from minehive_proto.cooperation.jobs import AwaitItems, Part, Perform
from minehive_proto.skills.giving import Give


class GiveAction(Action):
    name = "give"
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
        return f"{self.name} {self.count} {self.item}"

    def part_of_doer(self, beneficiary: str) -> Part:
        return Perform(skill=Give(player=beneficiary, items=self.delivers))

    def part_of_watcher(self, doer: str) -> Part:
        return AwaitItems(giver=doer, items=self.delivers)


class GatherAction(GiveAction):
    """Get this many new ones, with whatever tools that takes, and hand them over."""

    name = "gather"
    example = '{"item":"oak_log","count":8}'
    commands = ("collectBlocks", "givePlayer")
    is_long = True

    @property
    def seconds_allowed(self) -> float:
        return min(300 + 10 * self.count, 3600)

    @property
    def fetches(self) -> Items:
        return self.delivers


class CraftAction(GatherAction):
    name = "craft"
    example = '{"item":"stone_pickaxe","count":1}'
    commands = ("craftRecipe", "givePlayer")
