"""What a structure block saves."""

import numpy as np

from minehive_game.buildings.formats.schematics.nbt import Tags
from minehive_game.buildings.formats.schematics.parts import FLATTENED, Part, SavedBuilding, state_of, volume_of
from minehive_game.words.goals import BadGoal
from minehive_proto.world.block_states import VOID, parse_state


def read_structure(root: Tags) -> SavedBuilding:
    if (data_version := int(root.get("DataVersion", 0))) < FLATTENED:
        raise BadGoal("The file was saved by Minecraft 1.12 or older. Load it in a newer game, and save it again.")
    width, height, length = map(int, root["size"])
    volume_of([(width, height, length)])
    # Shipwrecks come in several woods.
    palette = [*map(state_of, root["palette"] if "palette" in root else root["palettes"][0]), VOID]
    grid = np.full((height, length, width), len(palette) - 1, np.int64)
    fittings = []
    for block in root["blocks"]:
        x, y, z = map(int, block["pos"])
        grid[y, z, x] = block["state"]
        tags = block.get("nbt", {})
        if "final_state" in tags:  # what a jigsaw block turns into when the game builds with it
            grid[y, z, x] = len(palette)
            palette.append(parse_state(str(tags["final_state"])))
        elif tags:
            fittings.append(tags)
    entities = [each.get("nbt", {}) for each in root.get("entities", [])]
    return SavedBuilding([Part((0, 0, 0), grid, palette)], data_version, entities, fittings)
