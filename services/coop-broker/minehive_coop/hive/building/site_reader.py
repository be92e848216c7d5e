"""Reads a site between rounds of work. While the walls of a large building rise, only the levels in hand change."""

from collections.abc import Sequence

from minehive_coop.crew import Crew
from minehive_game.buildings.obstacles import SiteSurvey
from minehive_game.spots import Spot
from minehive_proto.agents.messages import Member
from minehive_proto.world.blueprints import Cell

READ_WHOLE_CELLS = 4000
# Scaffolds and props reach so far from the blocks that they are for.
LEVELS_BELOW, LEVELS_ABOVE = 4, 2


class SiteReader:
    def __init__(self, spots: list[Spot]) -> None:
        self._spots = spots
        self._survey = SiteSurvey()
        self._levels = range(0)

    def note(self, worked_on: Sequence[Cell]) -> None:
        ys = [int(cell.position.y) for cell in worked_on]
        self._levels = range(min(ys) - LEVELS_BELOW, max(ys) + LEVELS_ABOVE + 1) if ys else range(0)

    async def read(self, crew: Crew, members: Sequence[Member], *, is_whole: bool) -> SiteSurvey:
        if is_whole or not self._levels or len(self._spots) <= READ_WHOLE_CELLS:
            self._survey = await crew.read_site(members, self._spots)
            return self._survey
        old, new = self._survey, await crew.read_site(members, [s for s in self._spots if s[1] in self._levels])
        built, ours = (spots.difference(new.blocks) for spots in (old.built, old.ours))
        self._survey = SiteSurvey(old.blocks | new.blocks, built | new.built, ours | new.ours)
        return self._survey
