"""Casting obsidian in a pool of lava, with one bucket of water for all of it."""

from collections.abc import Iterator
from typing import final

from minehive_game.data import GameData
from minehive_planner import timing
from minehive_planner.way import Origin, Portion, Way, simplest_first
from minehive_proto.skills.using import Cast

# Pouring the water, taking it back, and waiting for the pit to dry.
WATER_SECONDS = 4.0


@final
class Casting(Way):
    skill = Cast

    @staticmethod
    def offers(game: GameData) -> Iterator[Way]:
        tools = simplest_first(game.harvest_tools("obsidian"))
        water = ("water_bucket",)
        yield Casting(game=game, result="obsidian", origin=Origin("lava"), tools=tools, gear=(water,))

    def seconds(self, tool: str | None) -> float:
        return WATER_SECONDS + timing.block_seconds(self.result, tool, self.game)

    def steps(self, portion: Portion) -> Iterator[Cast]:
        yield Cast(item=self.result, count=portion.total, near=portion.near)
