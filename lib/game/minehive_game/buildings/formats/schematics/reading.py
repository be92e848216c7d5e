"""A schematic's cells, whichever tool saved it. The content decides, not the file's name."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from minehive_game.buildings.cells import Cells
from minehive_game.buildings.formats.schematics.litematica import read_litematica
from minehive_game.buildings.formats.schematics.mcedit import read_mcedit
from minehive_game.buildings.formats.schematics.nbt import TORN, Tags, read_nbt
from minehive_game.buildings.formats.schematics.parts import Part, SavedBuilding
from minehive_game.buildings.formats.schematics.sponge import read_sponge
from minehive_game.buildings.formats.schematics.structure import read_structure
from minehive_game.buildings.validation import MAX_BLOCKS, MAX_CELLS, MAX_SIDE, TOO_LARGE
from minehive_game.spots import Spot
from minehive_game.words.goals import BadGoal
from minehive_proto.world.block_states import AIR, VOID, BlockState

FORMATS = "a .schem, .litematic or .schematic, or a structure block's .nbt"
_READERS: dict[str, Callable[[Tags], SavedBuilding]] = {
    "Regions": read_litematica,
    "Materials": read_mcedit,
    "BlockData": read_sponge,
    "Blocks": read_sponge,
    "blocks": read_structure,
}
_AIRS = ("air", "cave_air", "void_air")
_BLANK_LINES = ("", '""', '{"text":""}', "null")
_FILLINGS = ("Items", "LootTable", "Book", "RecordItem", "Command", "Patterns", "patterns", "SkullOwner", "profile")


@dataclass(frozen=True)
class Schematic:
    cells: Cells
    """The smallest box around its blocks, from 0, 0, 0."""
    data_version: int
    entities: Counter[str]
    filled_blocks: int
    """How many have contents, writing, a pattern or a skin."""


def read_schematic(content: bytes) -> Schematic:
    """Raises BadGoal."""
    if not content.startswith((b"\x1f\x8b", b"\n\0")):
        raise BadGoal(f"The file is no schematic. Give {FORMATS}, and unpack it first if it came as a .zip.")
    root = read_nbt(content)
    try:
        root = root.get("Schematic", root)
        if not (reader := next((read for key, read in _READERS.items() if key in root), None)):
            raise BadGoal(f"The file is Minecraft's, but holds no building. Give {FORMATS}.")
        saved = reader(root)
        kinds = (str(each.get("id", each.get("Id", "entity"))) for each in saved.entities)
        entities = Counter(kind.removeprefix("minecraft:")[:40] for kind in kinds)
        filled = sum(map(_is_filled, saved.block_entities))
        return Schematic(_cells(saved.parts), saved.data_version, entities, filled)
    except BadGoal:
        raise
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError):
        raise BadGoal(TORN) from None


def _is_filled(tags: Tags) -> bool:
    lines = [*tags.get("front_text", {}).get("messages", ()), *(tags.get(f"Text{line}", "") for line in "1234")]
    return any(len(tags.get(key, ())) for key in _FILLINGS) or any(str(line) not in _BLANK_LINES for line in lines)


def _cells(parts: list[Part]) -> Cells:
    blocks = np.concatenate([np.empty((0, 3), np.int64), *map(_spots_of_blocks, parts)])
    if len(blocks) == 0:
        raise BadGoal("The file holds nothing but air. Select the building, and save it again.")
    low, high = blocks.min(axis=0), blocks.max(axis=0)
    height, length, width = size = high - low + 1
    if size.max() > MAX_SIDE or size.prod() > MAX_CELLS or len(blocks) > MAX_BLOCKS:
        raise BadGoal(f"The file has {len(blocks):,} blocks, in {width} by {length} and {height} high. {TOO_LARGE}")
    cells: dict[Spot, BlockState] = {}
    for part in parts:
        start = np.maximum(low - _by_yzx(part.corner), 0)
        end = np.maximum(high - _by_yzx(part.corner) + 1, 0)
        up, south, east = (start + _by_yzx(part.corner) - low).tolist()
        for (y, z, x), number in np.ndenumerate(part.grid[tuple(map(slice, start, end))]):
            state, spot = part.palette[int(number)], (x + east, y + up, z + south)
            # Where regions overlap, the air of one does not take away the blocks of another.
            if state.name in _AIRS:
                cells.setdefault(spot, AIR)
            elif state != VOID:
                cells[spot] = state
    return cells


def _spots_of_blocks(part: Part) -> np.ndarray:
    is_block = np.array([state.name not in (*_AIRS, VOID.name) for state in part.palette], bool)
    return np.argwhere(is_block[part.grid]) + _by_yzx(part.corner)


def _by_yzx(spot: Spot) -> Spot:
    x, y, z = spot
    return y, z, x
