"""Hardening concrete powder in water."""

from collections.abc import Iterator
from typing import final

from minehive_game.corrections import conversions
from minehive_game.data import GameData
from minehive_planner import timing
from minehive_planner.way import Origin, Portion, Way, simplest_first
from minehive_proto.skills.using import Harden


@final
class Hardening(Way):
    skill = Harden
    wear = 1

    @staticmethod
    def offers(game: GameData) -> Iterator[Way]:
        for powder, item in conversions("hardening", game.items).items():
            tools = simplest_first(game.harvest_tools(item))
            yield Hardening(game=game, result=item, needs={(powder,): 1}, origin=Origin("water"), units=0, tools=tools)

    def seconds(self, tool: str | None) -> float:
        return timing.PLACE_SECONDS + self.game.dig_seconds(self.result, tool) + timing.PICKUP_SECONDS

    def steps(self, portion: Portion) -> Iterator[Harden]:
        (powder,) = portion.items
        yield Harden(item=self.result, count=portion.total, block=powder, near=portion.near)
