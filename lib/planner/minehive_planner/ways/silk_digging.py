"""Digging with Silk Touch what drops as itself in no other way. Only a bot that has such a pickaxe is offered it."""

from collections.abc import Iterator
from typing import final

from minehive_game.corrections import RULES, matching
from minehive_game.data import GameData
from minehive_planner import timing
from minehive_planner.way import Origin, Portion, Way
from minehive_proto.skills.enchanting import CollectWhole


@final
class SilkDigging(Way):
    skill = CollectWhole
    by_name_only = True

    @staticmethod
    def offers(game: GameData) -> Iterator[Way]:
        for block in matching(RULES["silk_touch"], game.items):
            yield SilkDigging(game=game, result=block, origin=Origin(block))

    def seconds(self, tool: str | None) -> float:
        return timing.block_seconds(self.result, "iron_pickaxe", self.game)

    def steps(self, portion: Portion) -> Iterator[CollectWhole]:
        block, is_unseen = self.result, portion.is_unseen
        yield CollectWhole(item=block, count=portion.total, blocks=[block], near=portion.near, prospects=is_unseen)
