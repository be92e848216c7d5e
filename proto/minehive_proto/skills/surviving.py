"""Looking after the bot itself."""

from typing import Literal

from pydantic import Field

from minehive_proto.basics import Items, Position
from minehive_proto.skills.skill import Result, Skill


class Eaten(Result):
    food: float | None = None


class Eat(Skill[Eaten, Literal["not_food", "not_hungry"]]):
    """Eat or drink one item, then take back what was held."""

    fits_in_shelter = True
    item: str

    @property
    def spends(self) -> Items:
        return {self.item: 1}


class Sleep(Skill[Result, Literal["not_night"]]):
    """Sleep in the nearest free bed until the server wakes the bot."""

    near: Position | None = Field(default=None, description="Only the bed at this place will do.")
    with_people: bool = Field(default=False, description="Get up when no person is left in bed.")


class Escape(Skill):
    """Scramble out of lava, fire or the way of a falling block, and dig the head free if need be."""

    ignores_claims = fits_in_shelter = True


class Extinguish(Skill[Result, Literal["burning"]]):
    """Put the flames out with a bucket of water, which is filled again, or else in water nearby."""


class Breathe(Skill):
    """Swim to air and breathe. The bot then stays afloat for as long as it is in the water."""

    fits_in_shelter = True


class Unstick(Skill):
    """Jump off in each clear direction. If none frees the bot, plan a way out."""
