"""A building that was given as a file or as levels of blocks, made ready for the builders."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from minehive_game.buildings.alterations import replaced, rotated
from minehive_game.buildings.cells import blueprint_in_one_piece, cells_of
from minehive_game.buildings.formats.minecollab import read_minecollab
from minehive_game.buildings.validation import check_blocks, check_size
from minehive_game.data import GameData
from minehive_game.spots import Spot, spot_of
from minehive_game.words.destinations import ANYWHERE
from minehive_proto.hive.goals import NewGoal
from minehive_proto.world.blueprints import Blueprint, MineCollabBlueprint


@dataclass(frozen=True)
class ReadyDrawing:
    blueprint: Blueprint
    departures: list[str] = field(default_factory=list)
    """How it differs from the file."""


def read_drawing(goal: NewGoal, game: GameData) -> ReadyDrawing:
    """Raises BadGoal."""
    if goal.blueprint:
        return _from_levels(goal.blueprint, goal.rotate, goal.replace, game)
    return _from_schematic(goal.schematic or b"", spot_of(goal.corner or ANYWHERE), goal.rotate, goal.replace, game)


def _from_levels(given: MineCollabBlueprint, degrees: int, swaps: Mapping[str, str], game: GameData) -> ReadyDrawing:
    blueprint = read_minecollab(given)
    if not (degrees or swaps):
        return ReadyDrawing(blueprint)
    cells = cells_of(check_blocks(blueprint, game))
    return ReadyDrawing(blueprint_in_one_piece(rotated(replaced(cells, swaps, game), degrees)))


def _from_schematic(
    content: bytes, corner: Spot, degrees: int, swaps: Mapping[str, str], game: GameData
) -> ReadyDrawing:
    # numpy takes 15 MB, and most swarms never read a schematic.
    from minehive_game.buildings.formats.schematics.fitting import fitted, left_behind, with_current_names
    from minehive_game.buildings.formats.schematics.reading import read_schematic, turned_air

    schematic = read_schematic(content)
    cells, departures = fitted(rotated(replaced(with_current_names(schematic, game), swaps, game), degrees), game)
    east, up, south = corner
    check_size(cells := {(x + east, y + up, z + south): state for (x, y, z), state in cells.items()})
    return ReadyDrawing(
        blueprint_in_one_piece(cells, turned_air(schematic, degrees)), departures + left_behind(schematic)
    )
