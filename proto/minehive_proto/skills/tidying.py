"""Leaving the land as it was found."""

from pydantic import Field

from minehive_proto.basics import Position
from minehive_proto.skills.skill import Result, Skill, Total


class Tidied(Result):
    undone: Total


class Tidy(Skill[Tidied]):
    """Undo the marks that the bot's own work has left: half trees, pillars, bridges, tables, furnaces and holes."""

    awaits_drops = True
    radius: float = 256
    leaves_cover: bool = Field(default=True, description="Whether it may climb out of a mine, or leave a house.")
    takes_stations: bool = True
    spared: list[str] = Field(default=[], description="Items that a goal has a use for.")
    helps: bool = Field(default=False, description="Whether it then takes over what other bots have left far behind.")


class TidyOnLeaving(Skill[Tidied]):
    """Before walking off to other work: close the holes, take down the pillars and finish the trees that are near."""

    awaits_drops = True
    toward: Position = Field(description="Where that work is. Only if it is on the surface does the bot leave a mine.")
    seconds: float = Field(description="After these it begins nothing new.")
