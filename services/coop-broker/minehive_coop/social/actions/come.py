import math
import re
from typing import Any

from pydantic import model_validator

from minehive_coop.social.actions.action import Action, Coordinates
from minehive_game.data import GameData
from minehive_game.spots import position_of
from minehive_game.words.points import coordinates_in
from minehive_proto.basics import Position
from minehive_proto.cooperation.jobs import Part, Perform
from minehive_proto.skills.walking import Go

CLOSE = 2
_FILLER = re.compile(r"\b(?:to|at|me|here|over|please|[xyz])\b|-?[0-9]+|[\s,.:=!()\[\]]")


class ComeAction(Action):
    """To a place, or else to whoever asks."""

    name = "come"
    example = '{"to":[10,64,5]}'
    commands = ("goToPlayer", "goToCoordinates")

    to: Coordinates | None = None

    @model_validator(mode="before")
    @classmethod
    def _allow_bare_coordinates(cls, params: dict[str, Any]) -> dict[str, Any]:
        return {"to": params} if params.keys() == {"x", "y", "z"} else params

    @classmethod
    def from_words(cls, words: str, game: GameData) -> dict[str, Any]:
        if _FILLER.sub("", words.lower()):
            raise ValueError("Name three coordinates, or none to have the bot come to you")
        return {"to": list(map(math.floor, coordinates_in(words))) or None}

    @property
    def seconds_allowed(self) -> float:
        return 600

    @property
    def meets(self) -> bool:
        return self.to is None

    @property
    def place(self) -> Position | None:
        return position_of(self.to) if self.to else None

    def describe(self) -> str:
        return f"come to {self.place}" if self.to else "come"

    def part_of_doer(self, beneficiary: str) -> Part:
        return Perform(skill=Go(position=self.place, player=None if self.to else beneficiary, within=CLOSE))
