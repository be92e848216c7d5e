"""What the readers of all formats give: boxes of numbered block states."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from minehive_game.buildings.formats.schematics.nbt import Tags
from minehive_game.buildings.validation import TOO_LARGE
from minehive_game.spots import Spot
from minehive_game.words.goals import BadGoal
from minehive_proto.world.block_states import BlockState, parse_state

# A selection is often far larger than the building in it.
MAX_SAVED_CELLS = 2**24
# The data version of 1.13, in which blocks got names and states in place of numbers.
FLATTENED = 1519

Numbers = NDArray[np.integer]


@dataclass(frozen=True)
class Part:
    corner: Spot
    grid: Numbers
    """Indexes of the palette, by y, z and x."""
    palette: Sequence[BlockState]


@dataclass(frozen=True)
class SavedBuilding:
    parts: list[Part]
    data_version: int
    """Of the game that named its blocks."""
    entities: Sequence[Tags]
    block_entities: Sequence[Tags]


def volume_of(sizes: Iterable[Sequence[int]]) -> int:
    """Raises BadGoal before anything of that size is unpacked."""
    volume = sum(math.prod(abs(int(length)) for length in size) for size in sizes)
    if volume > MAX_SAVED_CELLS:
        raise BadGoal(TOO_LARGE)
    return volume


def shape_of(root: Tags) -> Spot:
    """Height, length and width, which are saved as signed shorts."""
    height, length, width = (int(root[side]) & 0xFFFF for side in ("Height", "Length", "Width"))
    return height, length, width


def state_of(entry: Tags) -> BlockState:
    """From the form in which the game itself saves a state."""
    properties = {str(key): str(value) for key, value in entry.get("Properties", {}).items()}
    return BlockState(parse_state(str(entry["Name"])).name, properties)
