"""A building's cells beside what stands in them."""

from dataclasses import dataclass
from functools import cached_property

from minehive_game.block_states import matches
from minehive_game.buildings.cells import EMPTY, Cells, items_for
from minehive_game.buildings.design import Design
from minehive_game.buildings.obstacles import CONTAINER, FURNISHING
from minehive_game.spots import Spot, beside
from minehive_proto.hive.goals import Standing
from minehive_proto.world.block_states import AIR


@dataclass(frozen=True)
class SiteProgress:
    design: Design
    seen: Cells
    """Without the cells that no bot can see."""
    spared: frozenset[Spot] = frozenset()
    """Cells whose blocks must stay, though they are not as planned."""

    @cached_property
    def wrong(self) -> list[Spot]:
        """A room is no less finished for a chest or a torch that stays in it."""
        seen, blocks = self.seen, self.design.blocks
        furnished = {spot for spot in self.spared if spot not in blocks and FURNISHING.fullmatch(seen[spot].name)}
        return [
            spot
            for spot, state in self.design.cells.items()
            if spot not in seen or not (spot in furnished or matches(state, seen[spot]))
        ]

    @property
    def is_in_view(self) -> bool:
        return self.design.cells.keys() <= self.seen.keys()

    @property
    def in_the_way(self) -> list[Spot]:
        """What is to be dug out."""
        return [s for s in self.wrong if self.seen.get(s, AIR).name not in EMPTY and s not in self.spared]

    @cached_property
    def unlaid(self) -> list[Spot]:
        """The free cells in which an item has to be placed."""
        free = {s for s in self.wrong if s in self.design.blocks and s in self.seen and self.seen[s].name in EMPTY}
        # A chest does not open under a block.
        lids = {beside(spot, "up") for spot in self.spared if CONTAINER.fullmatch(self.seen[spot].name)}
        blocked = {spot for spot, other in self.design.halves.items() if other in self.spared}
        return sorted(free - set(self.design.halves.values()) - self.design.cramped - lids - blocked)

    @cached_property
    def standing(self) -> Standing:
        """In items, so a door counts once. Missing air is a block that is still to go."""
        design = self.design
        counted = design.cells.keys() - design.halves.values()
        missing = items_for(design.cells[spot] for spot in self.wrong if spot in counted)
        total = items_for(state for spot, state in design.blocks.items() if spot in counted)
        return Standing(achieved=dict(total - missing), missing=dict(missing))
