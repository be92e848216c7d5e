"""Litematica's files, which may have several regions."""

import numpy as np

from minehive_game.buildings.formats.schematics.nbt import Tags
from minehive_game.buildings.formats.schematics.parts import (
    FLATTENED,
    Numbers,
    Part,
    SavedBuilding,
    state_of,
    volume_of,
)
from minehive_game.words.goals import BadGoal


def read_litematica(root: Tags) -> SavedBuilding:
    if (data_version := int(root.get("MinecraftDataVersion", 0))) < FLATTENED:
        raise BadGoal(
            "The file was saved by Minecraft 1.12 or older. Open it in a newer Litematica, and save it again."
        )
    regions = root["Regions"].values()
    volume_of([region["Size"][axis] for axis in "xyz"] for region in regions)
    return SavedBuilding(
        parts=[_part(region) for region in regions],
        data_version=data_version,
        entities=[each for region in regions for each in region.get("Entities", [])],
        block_entities=[each for region in regions for each in region.get("TileEntities", [])],
    )


def _part(region: Tags) -> Part:
    """A size is negative where the selection was dragged backwards. The cells still start at the lowest corner."""
    x, y, z = (int(region["Position"][axis]) + min(0, int(region["Size"][axis]) + 1) for axis in "xyz")
    height, length, width = (abs(int(region["Size"][axis])) for axis in "yzx")
    palette = [state_of(entry) for entry in region["BlockStatePalette"]]
    numbers = _unpacked(region["BlockStates"], max(2, (len(palette) - 1).bit_length()), height * length * width)
    return Part((x, y, z), numbers.reshape(height, length, width), palette)


def _unpacked(longs: Numbers, bits: int, count: int) -> Numbers:
    """Unlike in a chunk, a number may straddle two longs."""
    stream = np.unpackbits(np.asarray(longs[: count * bits // 64 + 1], "<i8").view(np.uint8), bitorder="little")
    digits = stream[: count * bits].reshape(count, bits)
    return sum((digits[:, bit].astype(np.int32) << bit for bit in range(bits)), np.zeros(count, np.int32))
