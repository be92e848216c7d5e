"""Fighting what comes out of a spawner, for its drops."""

from typing import Literal

from minehive_proto.basics import Position
from minehive_proto.skills.skill import Gained, Getting, Sought

SPAWNER = "spawner"


class Besiege(Getting[Gained, Literal["got_away", "too_hurt"]]):
    """Kill blazes at their spawner, and pick up what they drop. A hurt bot walls itself in, eats and heals."""

    command = "attack"
    is_divisible = only_adds = fits_in_shelter = True
    spawner: Position

    @property
    def sought(self) -> Sought:
        return Sought([SPAWNER], self.spawner)

    def describe(self) -> str:
        return f"fight blazes for {self.count} {self.item}"
