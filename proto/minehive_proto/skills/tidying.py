"""Leaving the land as it was found."""

from pydantic import Field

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
