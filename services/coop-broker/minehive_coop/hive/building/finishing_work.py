"""The last rounds on a site, in which water is poured, soil is tilled and sown, and pots are planted."""

from collections import Counter
from collections.abc import Collection, Mapping

from minehive_coop.hive.building.chest_draws import Need
from minehive_coop.hive.building.site_progress import SiteProgress
from minehive_game.block_states import matches
from minehive_game.buildings import finishing
from minehive_game.buildings.cells import Cells
from minehive_game.buildings.finishing import TOOLS, USES_PER_TOOL, WATER, Touch, items_for_touches
from minehive_game.data import GameData
from minehive_game.spots import Spot, position_of
from minehive_proto.basics import Items
from minehive_proto.hive.goals import Standing
from minehive_proto.world.block_states import AIR, BlockState
from minehive_proto.world.blueprints import Cell

_MANNERS = ("pour", "click", "place")


class FinishingWork:
    def __init__(self, cells: Cells) -> None:
        self._cells = cells
        self.touches = finishing.touches_in(cells)
        self.open: dict[Spot, Touch] = {}

    def as_rough(self, seen: Cells) -> Cells:
        """Notes what is still to do. What is finished looks rough again, or the builders would dig it out."""
        done = {spot for spot in self.touches if spot in seen and matches(self._cells[spot], seen[spot])}
        self.open = {spot: touch for spot, touch in self.touches.items() if spot not in done}
        good = {spot for spot, touch in self.open.items() if spot in seen and _will_do(touch, seen[spot])}
        return finishing.roughed(seen, {spot: self.touches[spot] for spot in done | good})

    def standing(self, rough: Standing) -> Standing:
        missing = items_for_touches(self.open.values())
        achieved = items_for_touches(self.touches.values()) - missing
        return Standing(achieved=achieved + Counter(rough.achieved), missing=missing + Counter(rough.missing))

    def needs(self, but: Collection[str]) -> list[Need]:
        """So that they are got along with the blocks."""
        spots = {touch.item: spot for spot, touch in self.open.items()}
        items = items_for_touches(self.open.values())
        return [Need(spots[item], item, count) for item, count in items.items() if item not in but]

    def next_cells(self, due: set[Spot], progress: SiteProgress, game: GameData) -> list[Cell]:
        """Of one manner and level. No water is poured that could run out."""
        wet = {spot for spot, state in self._cells.items() if finishing.is_wet(state)}
        barred = finishing.leaking(wet, progress.seen, game).union(progress.wrong)
        if not (ready := {spot: (_MANNERS.index(self.open[spot].manner), spot[1]) for spot in due - barred}):
            return []
        first = min(ready.values())
        return [self._cell(spot) for spot in sorted(ready) if ready[spot] == first]

    def _cell(self, spot: Spot) -> Cell:
        state, touch = self._cells[spot], self.touches[spot]
        shown = {key: value for key, value in state.properties.items() if key in ("waterlogged", "lit")}
        block = BlockState(WATER, {"level": "0"}) if state.name == WATER else BlockState(state.name, shown)
        return Cell(position=position_of(spot), block=block, item=touch.item, against=["down"], manner=touch.manner)


def in_uses(stocks: Mapping[str, Items | None]) -> dict[str, Items | None]:
    """With each tool counted as often as it can be used."""
    return {
        bot: stock and {item: count * (USES_PER_TOOL if item in TOOLS else 1) for item, count in stock.items()}
        for bot, stock in stocks.items()
    }


def _will_do(touch: Touch, found: BlockState) -> bool:
    """Turf can be tilled as it is, and water may have begun to flow in."""
    return (touch.rough.name, found.name) in (("dirt", "grass_block"), (AIR.name, WATER))
