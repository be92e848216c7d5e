"""Reading a site through the bots' eyes."""

from minehive_coop.crew import Crew, Team
from minehive_game.buildings.cells import Spot

# Well within what one message may hold.
CELLS_PER_READING = 10_000


async def read_site(crew: Crew, team: Team, spots: list[Spot]) -> dict[Spot, str]:
    """Each bot is asked for what those before it could not see."""
    seen: dict[Spot, str] = {}
    for member in team.members:
        unseen = [spot for spot in spots if spot not in seen]
        for start in range(0, len(unseen), CELLS_PER_READING):
            part = unseen[start : start + CELLS_PER_READING]
            seen |= {spot: name for spot, name in zip(part, await crew.read_cells(member, part), strict=True) if name}
    return seen
