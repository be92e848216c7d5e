"""MCEdit's schematics, whose blocks are the numbers of Minecraft 1.12 and older."""

import numpy as np

from minehive_game import npm_files
from minehive_game.buildings.formats.schematics.nbt import Tags
from minehive_game.buildings.formats.schematics.parts import (
    FLATTENED,
    Numbers,
    Part,
    SavedBuilding,
    shape_of,
    volume_of,
)
from minehive_game.words.goals import BadGoal
from minehive_proto.world.block_states import BlockState, parse_state

TALL_PLANT = 175
DOORS = (64, 71, 193, 194, 195, 196, 197)
UPPER = 8


def read_mcedit(root: Tags) -> SavedBuilding:
    if root["Materials"] != "Alpha":
        raise BadGoal("The file is for Pocket Edition or Classic. Save it from a world of Java Edition.")
    shape = shape_of(root)
    volume = volume_of([shape])
    ids = np.asarray(root["Blocks"][:volume], np.int64) & 0xFF
    if "AddBlocks" in root:
        high = np.asarray(root["AddBlocks"][:volume], np.int64)
        ids |= np.resize(np.stack((high & 0xF, high >> 4 & 0xF), axis=1), len(ids)) << 8
    codes = (ids << 4 | np.asarray(root["Data"][:volume], np.int64) & 0xF).reshape(shape)
    numbers, grid = np.unique(_with_other_halves(codes), return_inverse=True)
    names = npm_files.read("pc/common/legacy.json")["blocks"]
    part = Part((0, 0, 0), grid.reshape(shape), [_state(number, names) for number in numbers.tolist()])
    return SavedBuilding([part], FLATTENED, root.get("Entities", []), root.get("TileEntities", []))


def _with_other_halves(codes: Numbers) -> Numbers:
    """Each half of a door or a tall plant holds only a part of its state, so the other's code is put above its own."""
    lower, upper = codes[:-1], codes[1:]
    is_pair = np.isin(lower >> 4, (*DOORS, TALL_PLANT)) & (lower >> 4 == upper >> 4) & (lower & UPPER < upper & UPPER)
    joined = codes.copy()
    joined[:-1] |= np.where(is_pair, upper << 16, 0)
    joined[1:] |= np.where(is_pair, lower << 16, 0)
    return joined


def _state(number: int, names: dict[str, str]) -> BlockState:
    other, own = divmod(number, 1 << 16)
    if not other:
        return _named(own, names)
    lower, upper = (_named(code, names) for code in sorted((own, other)))
    hinge = {key: value for key, value in upper.properties.items() if key == "hinge"}
    return BlockState(lower.name, {**lower.properties, **hinge, "half": "upper" if own & UPPER else "lower"})


def _named(code: int, names: dict[str, str]) -> BlockState:
    """The game, too, takes a block with a meaningless data value for the plain one."""
    id, value = divmod(code, 16)
    known = (names[key] for each in (value, *range(16)) if (key := f"{id}:{each}") in names)
    return parse_state(next(known, f"mod:block_{id}"))
