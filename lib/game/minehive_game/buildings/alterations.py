"""Turning a building, and swapping its materials."""

from collections.abc import Collection, Mapping
from functools import lru_cache

from minehive_game.buildings.cells import Cells, corners_of
from minehive_game.data import GameData
from minehive_game.spots import CLOCKWISE
from minehive_game.words.goals import BadGoal
from minehive_game.words.names import UnknownName, block_name, spellings_of
from minehive_proto.world.block_states import BlockState

_OTHER_AXIS = {"x": "z", "z": "x"}
SIGN_ROTATIONS = 16


def rotated(cells: Cells, degrees: int) -> Cells:
    """Clockwise, seen from above. The lowest north-west corner stays where it is."""
    for _ in range(degrees // 90):
        (west, _, north), (_, _, south) = corners_of(cells)
        cells = {(west + south - z, y, north + x - west): _turned(state) for (x, y, z), state in cells.items()}
    return cells


@lru_cache(maxsize=4096)
def _turned(state: BlockState) -> BlockState:
    """The shapes of stairs and rails are left as they are, since the game works them out."""
    properties = {CLOCKWISE.get(key, key): value for key, value in state.properties.items()}
    if "facing" in properties:
        properties["facing"] = CLOCKWISE.get(properties["facing"], properties["facing"])
    if "axis" in properties:
        properties["axis"] = _OTHER_AXIS.get(properties["axis"], properties["axis"])
    if properties.get("rotation", "").isdecimal():
        properties["rotation"] = str((int(properties["rotation"][:2]) + SIGN_ROTATIONS // 4) % SIGN_ROTATIONS)
    return BlockState(state.name, properties)


def replaced(cells: Cells, swaps: Mapping[str, str], game: GameData) -> Cells:
    """All at once, so two materials can trade places. A block's own swap beats its material's. Raises BadGoal."""
    present = {state.name for state in cells.values()}
    found = sorted((_swap(old, new, present, game) for old, new in swaps.items()), key=len, reverse=True)
    names = {old: new for swap in found for old, new in swap.items()}
    return {spot: in_block(s, names[s.name], game) if s.name in names else s for spot, s in cells.items()}


def in_block(state: BlockState, block: str, game: GameData) -> BlockState:
    """As much of the state as the other block can have."""
    known = game.blocks[block].properties
    return BlockState(block, {key: value for key, value in state.properties.items() if value in known.get(key, ())})


def _swap(old: str, new: str, present: Collection[str], game: GameData) -> dict[str, str]:
    """Of one block, or of all that are named after a wood or a colour."""
    if block := next((name for name in spellings_of(old) if name in present), None):
        try:
            return {block: block_name(new, game)}
        except UnknownName as unknown:
            raise BadGoal(str(unknown)) from None
    before, after = (next(iter(spellings_of(word)), "") for word in (old, new))
    made_of = {
        name: f"{prefix}{after}_{name.removeprefix(f'{prefix}{before}_')}"
        for name in present
        for prefix in ("", "stripped_")
        if name.startswith(f"{prefix}{before}_")
    }
    if not made_of:
        raise BadGoal(f"The building has no {old[:60]!r} to replace. The dry run, --plan, lists its blocks.")
    if not (swap := {name: other for name, other in made_of.items() if other in game.blocks}):
        name, other = min(made_of.items())
        raise BadGoal(f"There is no {other[:80]} to stand for {name[:80]}. Name both blocks in full.")
    return swap
