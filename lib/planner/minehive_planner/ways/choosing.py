"""Letting any member stand for its family. It is no work: the members are settled before the steps are planned."""

from collections.abc import Iterator
from typing import final

from minehive_game.data import GameData
from minehive_planner.way import Portion, Way
from minehive_proto.skills.skill import AnySkill, Skill


@final
class Choosing(Way):
    skill = Skill

    @staticmethod
    def offers(game: GameData) -> Iterator[Way]:
        for family, members in game.families.items():
            yield Choosing(game=game, result=family, needs={members: 1})

    def seconds(self, tool: str | None) -> float:
        return 0

    def steps(self, portion: Portion) -> Iterator[AnySkill]:
        return iter(())
