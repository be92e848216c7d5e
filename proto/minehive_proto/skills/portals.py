"""Making and using portals to the Nether."""

from typing import Literal

from pydantic import Field

from minehive_proto.basics import Items, Position
from minehive_proto.skills.skill import Result, Skill

PORTAL = "nether_portal"
LIGHTER = "flint_and_steel"
# The corners may be of any block.
FRAME = {"obsidian": 10, "cobblestone": 4}


class AtPortal(Result):
    portal: Position | None = Field(default=None, description="One of its lowest blocks, in the bot's dimension.")


class Cross(Skill[AtPortal, Literal["unlit", "not_carried"]]):
    """Go through a portal, and step out of the one at the far end."""

    command = "usePortal"
    is_divisible = posts_bot = True
    to: Literal["overworld", "the_nether"]
    portal: Position | None = Field(default=None, description="Default: the nearest that the bot knows of.")
    stays: bool = Field(default=False, description="Its user wants it there, so it does not come back by itself.")

    def describe(self) -> str:
        return f"go through the portal{f' at {self.portal}' if self.portal else ''} to {self.to}"


class BuildPortal(Skill[AtPortal]):
    """Put up a frame on free, level ground, and light it."""

    command = "buildPortal"
    shapes_land = True
    near: Position | None = Field(default=None, description="Default: where the bot is.")

    @property
    def spends(self) -> Items:
        return FRAME

    @property
    def named_items(self) -> list[str]:
        return [*FRAME, LIGHTER]

    def describe(self) -> str:
        return "build and light a portal"
