"""What stays standing on a site: whatever somebody puts there during the work, and containers that hold something."""

import re
from collections.abc import Collection, Iterable

from minehive_coop.hive.building.site_progress import SiteProgress
from minehive_game.block_states import item_for, matches
from minehive_game.buildings.cells import EMPTY, Cells
from minehive_game.buildings.design import Design
from minehive_game.buildings.obstacles import CONTAINER, SiteSurvey, describe_blocks
from minehive_game.spots import Spot

# Scaffolds, and what falls, spreads or grows into a cell by itself.
_DRIFT = re.compile(r"dirt|grass_block|mycelium|\w*(?:sand|gravel|grass|fern|leaves|vine|fire|mushroom)|snow|ice")
# A builder's own block of these kinds may end up in another cell than it was meant for.
_STRAYING = re.compile(r"\w*(?:_bed|_door|_concrete_powder|anvil)|sunflower|lilac|rose_bush|peony")
# Once laid, each may turn into the other: grass spreads, and dies under a block.
_TURF = ("dirt", "grass_block")


class SparedBlocks:
    def __init__(
        self, design: Design, to_dig_out: Iterable[tuple[int, int, int, str]], *, only_adds: bool = False
    ) -> None:
        self.full: set[Spot] = set()
        """Containers that a bot would not break."""
        self._design = design
        self._only_adds = only_adds
        self._allowed = {(x, y, z): name for x, y, z, name in to_dig_out}
        self._straying = {state.name for state in design.blocks.values() if _STRAYING.fullmatch(state.name)}
        self._cleared: set[Spot] = set()
        self._soil_laid: set[Spot] = set()

    def progress(self, survey: SiteSurvey) -> SiteProgress:
        """Call it for each look at the site. Stone that appears in a cell that was clear is somebody's too."""
        spared, seen = set(), dict(survey.blocks)
        for spot, wanted in self._design.cells.items():
            if (found := survey.blocks.get(spot)) is None:
                continue
            if spot in self._soil_laid and found.name in _TURF:
                seen[spot] = wanted
            elif found.name in EMPTY or matches(wanted, found):
                if wanted.name in _TURF and found.name not in EMPTY:
                    self._soil_laid.add(spot)
                self._cleared.add(spot)
                self._allowed.pop(spot, None)
                self.full.discard(spot)
            elif spot in self.full or self._is_new(spot, found.name, survey):
                spared.add(spot)
        return SiteProgress(self._design, seen, frozenset(spared))

    def account(self, progress: SiteProgress) -> str:
        """For the goal's ending."""
        left = progress.spared | {spot for spot in progress.in_the_way if CONTAINER.fullmatch(progress.seen[spot].name)}
        new = {spot for spot in progress.spared - self.full if spot not in self._allowed}
        why = "only plants are cleared" if self._only_adds else "it was put there during the work"
        turned = {spot for spot in new if item_for(progress.seen[spot].name) == item_for(self._design.cells[spot].name)}
        sentences = (
            _told("Left standing, to keep its contents", left - new, progress.seen),
            _told(f"Left standing, since {why}", new - turned, progress.seen),
            _told("Not in the state that the blueprint names", turned, progress.seen),
        )
        return " ".join(filter(None, sentences))

    def _is_new(self, spot: Spot, name: str, survey: SiteSurvey) -> bool:
        if self._allowed.get(spot) == name or spot in survey.ours or name in self._straying:
            return False
        return spot in survey.built or (not _DRIFT.fullmatch(name) if spot in self._cleared else self._only_adds)


def _told(opening: str, spots: Collection[Spot], seen: Cells) -> str:
    return f"{opening}: {describe_blocks({spot: seen[spot].name for spot in spots})}." if spots else ""
