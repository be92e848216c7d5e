"""Reading a site through the bots' eyes."""

from collections.abc import Sequence

from minehive_coop.crew import Crew
from minehive_game.buildings.obstacles import SiteSurvey
from minehive_game.spots import Spot
from minehive_proto.agents.messages import Member

# Well within what one message may hold.
CELLS_PER_READING = 10_000


async def read_site(crew: Crew, members: Sequence[Member], spots: list[Spot], *, closely: bool = False) -> SiteSurvey:
    """Each bot is asked for what those before it could not see."""
    survey = SiteSurvey()
    for member in members:
        unseen = [spot for spot in spots if spot not in survey.blocks]
        for start in range(0, len(unseen), CELLS_PER_READING):
            part = unseen[start : start + CELLS_PER_READING]
            survey.add(part, await crew.read_site(member, part, closely=closely))
    return survey
