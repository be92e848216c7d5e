"""How much dirt each builder is to carry for scaffolds."""

import math
from collections.abc import Mapping, Sequence

from minehive_coop.hive.building import round_steps
from minehive_game.buildings.design import Design
from minehive_proto.agents.messages import Observation
from minehive_proto.world.blueprints import Cell
from minehive_proto.world.measures import SCAFFOLD

# With fewer, a bot that goes higher might not get down again.
FEWEST_SCAFFOLDS = 3
REACH_FROM_THE_GROUND = 3


class ScaffoldDirt:
    def __init__(self, design: Design) -> None:
        self.kept: dict[str, int] = {}
        """What each has for scaffolds, until it clears up."""
        self._design = design
        self._ground = design.low[1]

    def note_ground(self, bots: Mapping[str, Observation]) -> None:
        self._ground = min(self._ground, max(math.floor(view.position.y) for view in bots.values()))

    def are_high(self, cells: Sequence[Cell]) -> bool:
        return any(cell.position.y > self._ground + REACH_FROM_THE_GROUND for cell in cells)

    def to_carry(
        self, bot: str, cells: Sequence[Cell], bots: Mapping[str, Observation], to_lay: int, *, is_down: bool
    ) -> int:
        """0 if it has enough. It comes down for more only when it has nearly none. `to_lay` is the building's dirt."""
        needed = round_steps.scaffolds_needed(self._design, self._ground)
        if any(cell.item and not cell.against for cell in cells):
            needed = max(needed, round_steps.SPARE_SCAFFOLDS)
        held = {name: view.inventory.get(SCAFFOLD, 0) for name, view in bots.items()}
        if bot in self.kept:
            return needed if held[bot] < (needed if is_down else FEWEST_SCAFFOLDS) else 0
        if not needed:
            return 0
        self.kept[bot] = needed
        wanted = needed + min(held[bot], math.ceil(held[bot] * to_lay / max(1, sum(held.values()))))
        return wanted if held[bot] < wanted else 0
