"""A schematic's cells, whichever tool saved it. The content decides, not the file's name."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from minehive_game.buildings.cells import Cells
from minehive_game.buildings.formats.schematics.litematica import read_litematica
from minehive_game.buildings.formats.schematics.mcedit import read_mcedit
from minehive_game.buildings.formats.schematics.nbt import TORN, Tags, read_nbt
from minehive_game.buildings.formats.schematics.parts import Part, SavedBuilding
from minehive_game.buildings.formats.schematics.sponge import read_sponge
from minehive_game.buildings.formats.schematics.structure import read_structure
from minehive_game.buildings.validation import MAX_BLOCKS, MAX_SIDE, TOO_LARGE
from minehive_game.spots import STEPS, Spot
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
# A larger box is mostly air, which stays in its grid.
MOST_LISTED_CELLS = 2**16
_AIRS = ("air", "cave_air", "void_air")
_BLANK_LINES = ("", '""', '{"text":""}', "null")
_FILLINGS = ("Items", "LootTable", "Book", "RecordItem", "Command", "Patterns", "patterns", "SkullOwner", "profile")


@dataclass(frozen=True)
class Schematic:
    cells: Cells
    """The smallest box around its blocks, from 0, 0, 0. Of a large one's air, only what a block may hang on."""
    air: NDArray[np.bool_]
    """All the air in that box, by y, z and x."""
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
        return Schematic(*_cells(saved.parts), saved.data_version, entities, filled)
    except BadGoal:
        raise
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError):
        raise BadGoal(TORN) from None


def _is_filled(tags: Tags) -> bool:
    lines = [*tags.get("front_text", {}).get("messages", ()), *(tags.get(f"Text{line}", "") for line in "1234")]
    return any(len(tags.get(key, ())) for key in _FILLINGS) or any(str(line) not in _BLANK_LINES for line in lines)


def _cells(parts: list[Part]) -> tuple[Cells, NDArray[np.bool_]]:
    masks = [_where(part, lambda state: state.name not in (*_AIRS, VOID.name)) for part in parts]
    if (count := sum(int(mask.sum()) for mask in masks)) == 0:
        raise BadGoal("The file holds nothing but air. Select the building, and save it again.")
    if count > MAX_BLOCKS:
        raise BadGoal(f"The file has {count:,} blocks. {TOO_LARGE}")
    found = [np.argwhere(mask) + _by_yzx(part.corner) for part, mask in zip(parts, masks, strict=True)]
    low, high = np.concatenate(found).min(axis=0), np.concatenate(found).max(axis=0)
    height, length, width = size = high - low + 1
    if size.max() > MAX_SIDE:
        raise BadGoal(f"The file has {count:,} blocks, in {width} by {length} and {height} high. {TOO_LARGE}")
    blocks: dict[Spot, BlockState] = {}
    air, solid = np.zeros(size, bool), np.zeros(size, bool)
    for part, mask, spots in zip(parts, masks, found, strict=True):
        states = (part.palette[number] for number in part.grid[mask].tolist())
        blocks.update(zip(_spots(spots - low), states, strict=True))
        solid[tuple((spots - low).T)] = True
        start = np.maximum(low - _by_yzx(part.corner), 0)
        inside = _where(part, lambda state: state.name in _AIRS)[
            tuple(map(slice, start, np.maximum(high - _by_yzx(part.corner) + 1, 0)))
        ]
        offset = start + _by_yzx(part.corner) - low
        air[tuple(map(slice, offset, offset + inside.shape))] |= inside
    air &= ~solid  # where regions overlap, the air of one does not take away the blocks of another
    listed = air if air.size <= MOST_LISTED_CELLS else air & _beside_states(blocks, air)
    return dict.fromkeys(_spots(np.argwhere(listed)), AIR) | blocks, air


def _where(part: Part, is_meant: Callable[[BlockState], bool]) -> NDArray[np.bool_]:
    return np.array([is_meant(state) for state in part.palette], bool)[part.grid]


def _beside_states(blocks: Cells, box: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """The cells that a block may hang on."""
    near = np.zeros(np.add(box.shape, 2), bool)
    spots = np.array([_by_yzx(spot) for spot, state in blocks.items() if state.properties], int).reshape(-1, 3)
    for step in STEPS.values():
        near[tuple((spots + 1 + step).T)] = True
    return near[1:-1, 1:-1, 1:-1]


def _spots(by_yzx: NDArray[np.intp]) -> Iterator[Spot]:
    ys, zs, xs = by_yzx.T.tolist()
    return zip(xs, ys, zs, strict=True)


def turned_air(schematic: Schematic, degrees: int) -> bytes:
    """As a blueprint's grid."""
    return np.rot90(schematic.air, -degrees // 90, axes=(1, 2)).astype("<u2").tobytes()


def _by_yzx(spot: Spot) -> Spot:
    x, y, z = spot
    return y, z, x
