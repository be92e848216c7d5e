"""What an idle bot does to live through the night."""

from typing import Literal

from pydantic import Field

from minehive_proto.skills.skill import Gained, Result, Skill


class Shelter(Skill[Result, Literal["not_made"]]):
    """Dig in under a lid, away from what is built, and stay there for a while. A bot that is indoors stays there."""

    is_pastime = fits_in_shelter = True
    seconds: float


class LeaveShelter(Skill):
    """Climb out, fill the hole and walk back to where the bot was in the evening."""

    fits_in_shelter = True


class CutWood(Skill[Gained]):
    """Take one log from a small wild tree."""

    awaits_drops = True
    radius: float = 80
    searches: bool = Field(default=False, description="Whether it may walk out to look for one, once in a while.")


class HuntSpare(Skill[Gained, Literal["got_away"]]):
    """Kill one wild animal of a herd that still has a pair afterwards."""

    awaits_drops = True
    radius: float = 48
    searches: bool = Field(default=False, description="Whether it may walk out to look for one, once in a while.")
