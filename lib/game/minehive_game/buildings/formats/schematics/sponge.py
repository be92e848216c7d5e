"""Sponge schematics of versions 1 to 3, as WorldEdit saves them."""

import numpy as np

from minehive_game.buildings.formats.schematics.nbt import Tags
from minehive_game.buildings.formats.schematics.parts import Numbers, Part, SavedBuilding, shape_of, volume_of
from minehive_proto.world.block_states import parse_state

# Version 1 names none, and was written by 1.13.2.
FIRST_DATA_VERSION = 1631
LONGEST_VARINT = 3


def read_sponge(root: Tags) -> SavedBuilding:
    shape = shape_of(root)
    volume = volume_of([shape])
    blocks = root if "BlockData" in root else root["Blocks"]
    states = {int(number): parse_state(str(text)) for text, number in blocks["Palette"].items()}
    data = blocks.get("BlockData", blocks.get("Data"))[: volume * LONGEST_VARINT]
    saved = _varints(np.asarray(data, np.int8))
    numbers = np.unique(saved)
    places = np.zeros(int(numbers[-1]) + 1, np.int32)
    places[numbers] = np.arange(len(numbers))
    part = Part((0, 0, 0), places[saved].reshape(shape), [states[number] for number in numbers.tolist()])
    fittings = [each.get("Data", each) for each in blocks.get("BlockEntities", blocks.get("TileEntities", []))]
    return SavedBuilding([part], int(root.get("DataVersion", FIRST_DATA_VERSION)), root.get("Entities", []), fittings)


def _varints(signed_bytes: Numbers) -> Numbers:
    """Seven bits in each byte, the lowest first. All bytes of a number but its last are negative."""
    is_last = signed_bytes >= 0
    numbers = (signed_bytes & 0x7F).astype(np.int32)
    for _ in range(LONGEST_VARINT - 1):  # each round joins the last two bytes of every number that has several
        joined = np.flatnonzero(~is_last[:-1] & is_last[1:])
        numbers[joined + 1] = numbers[joined + 1] << 7 | numbers[joined]
        numbers, is_last = np.delete(numbers, joined), np.delete(is_last, joined)
    if not is_last.all():
        raise ValueError("a number does not end")
    return numbers
