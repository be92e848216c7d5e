"""The holes and scaffolds that builders have left around a site, by what their steps reported."""

from collections.abc import Sequence
from dataclasses import dataclass

from minehive_coop.hive.progress.plan_progress import StepRecord
from minehive_game.buildings.cells import Cells
from minehive_game.spots import Spot, position_of, spot_of
from minehive_proto.skills.building import Lay
from minehive_proto.world.block_states import AIR
from minehive_proto.world.measures import SCAFFOLD

MOST_NAMED = 3


@dataclass(frozen=True)
class Leftovers:
    holes: list[Spot]
    scaffolds: list[Spot]

    def still_there(self, seen: Cells, planned: Cells) -> "Leftovers":
        standing = [
            s for s in self.scaffolds if seen.get(s, AIR).name in (SCAFFOLD, "grass_block") and s not in planned
        ]
        holes = [spot for spot in self.holes if seen.get(spot) == AIR]
        return Leftovers(holes, [spot for spot in standing if spot not in self.holes])

    def describe(self) -> str:
        kinds = (("No bot could fill the hole", self.holes), ("No bot reached the scaffold", self.scaffolds))
        return " ".join(f"{words}{'s' * (len(spots) > 1)} at {_places(spots)}." for words, spots in kinds if spots)


def reported(past: Sequence[StepRecord]) -> Leftovers:
    """Steps are stored, so this outlasts a bot that reconnects and a broker that restarts."""
    lays = [work.result_of(record.data) for record in past if isinstance(work := record.step.work, Lay)]
    holes = {spot_of(at) for laid in lays for at in laid.holes}
    return Leftovers(sorted(holes), sorted({spot_of(at) for laid in lays for at in laid.scaffolds}))


def _places(spots: Sequence[Spot]) -> str:
    named = "; ".join(str(position_of(spot)) for spot in spots[:MOST_NAMED])
    return f"{named} and {len(spots) - MOST_NAMED} more" if len(spots) > MOST_NAMED else named
