"""Which blocks go in next, in an order in which each has something to be put against."""

from collections import deque
from collections.abc import Collection, Iterator

from minehive_coop.hive.building.orientation import Orientation
from minehive_coop.hive.building.site_progress import SiteProgress
from minehive_game.block_states import item_for, items_in
from minehive_game.buildings.placement import Placement, carries, gives_hold
from minehive_game.data import GameData
from minehive_game.spots import STEPS, Spot, beside, position_of
from minehive_proto.world.block_states import AIR
from minehive_proto.world.blueprints import Cell, Side

# How far below the level in hand a bot can still reach, to hang a block from a ceiling.
HANGING_DEPTH = 2


def courses(progress: SiteProgress, unlaid: Collection[Spot], game: GameData) -> Iterator[list[Cell]]:
    """One list for each level, from the bottom up. A block whose wall or floor will not be there is left out."""
    order = _LayingOrder(progress, unlaid, game)
    for level in sorted({y for _, y, _ in unlaid}):
        course = order.lay_up_to(level)
        # A wall on one side of a door decides its hinge, so such doors go in before the walls beside them.
        hinged = [cell for cell in course if cell.clicks_towards and cell.position.y == level]
        yield from filter(None, (hinged, [cell for cell in course if not cell.clicks_towards or cell not in hinged]))


class _LayingOrder:
    def __init__(self, progress: SiteProgress, unlaid: Collection[Spot], game: GameData) -> None:
        self._progress = progress
        self._game = game
        self._orientation = Orientation(progress, game)
        self._later = set(unlaid)
        self._due: dict[Spot, Placement] = {}
        self._laid: set[Spot] = set()
        self._course: list[Cell] = []

    def lay_up_to(self, level: int) -> list[Cell]:
        reached = sorted(spot for spot in self._later if spot[1] <= level)
        self._later.difference_update(reached)
        self._due |= {spot: self._orientation.placement(spot) for spot in reached}
        self._course = []
        self._spread(list(self._due))
        # What is left cannot be put in as it should: it goes against any block that suits its state, or a prop.
        for may_float in (False, True):
            for spot in list(self._due):
                if spot not in self._due or self._due[spot].is_attached:
                    continue
                holds = self._holds(spot, self._due[spot].otherwise)
                can_hang = beside(spot, "up") in self._later and level - spot[1] < HANGING_DEPTH
                if holds or (may_float and not can_hang):
                    self._spread(self._lay(spot, holds))
        return self._course

    def _spread(self, spots: list[Spot]) -> None:
        queue = deque(spots)
        while queue:
            if (spot := queue.popleft()) in self._due and self._holds(spot, sides := self._due[spot].against):
                queue.extend(self._lay(spot, list(sides)))

    def _holds(self, spot: Spot, sides: tuple[Side, ...]) -> list[Side]:
        holds = carries if len(sides) == 1 else gives_hold
        found = [side for side in sides if holds(self._now(beside(spot, side)), self._game)]
        return [] if self._due[spot].needs_all and len(found) < len(sides) else found

    def _now(self, spot: Spot) -> str:
        return (self._progress.design.cells if spot in self._laid else self._progress.seen).get(spot, AIR).name

    def _lay(self, spot: Spot, against: list[Side]) -> list[Spot]:
        """Returns its neighbours."""
        block, placement = self._progress.design.cells[spot], self._due.pop(spot)
        self._laid.add(spot)
        cell = Cell(
            position=position_of(spot),
            block=block,
            item=item_for(block.name),
            against=against,
            prop_on=list(placement.otherwise),
            clicks_high=placement.clicks_high,
            clicks_towards=placement.clicks_towards,
            count=items_in(block),
            uses=placement.uses,
            look=placement.look,
            yaw=placement.yaw,
            sneaks=placement.sneaks,
            also_against=against if placement.needs_all else [],
        )
        self._course.append(cell)
        return [beside(spot, side) for side in STEPS]
