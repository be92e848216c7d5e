"""Upgrading diamond gear to netherite. The template has to be given: bots loot no bastions."""

from collections.abc import Iterator
from typing import final

from minehive_game.corrections import conversions
from minehive_game.data import GameData
from minehive_planner import timing
from minehive_planner.way import Portion, Way
from minehive_proto.skills.benches import INGOT, TEMPLATE, Smith


@final
class Smithing(Way):
    skill = Smith
    bench = "smithing_table"
    is_precious = True
    step_seconds = timing.WINDOW_SECONDS

    @staticmethod
    def offers(game: GameData) -> Iterator[Way]:
        for base, item in conversions("smithing", game.items).items():
            yield Smithing(game=game, result=item, needs={(TEMPLATE,): 1, (INGOT,): 1, (base,): 1})

    def seconds(self, tool: str | None) -> float:
        return 0

    def steps(self, portion: Portion) -> Iterator[Smith]:
        (base,) = portion.items.keys() - {TEMPLATE, INGOT}
        yield Smith(item=self.result, count=portion.total, base=base, bench=portion.station)
