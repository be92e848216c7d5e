"""A building drawn in plain colours, from the north-west and from the south-east."""

import re
import struct
import zlib
from functools import cache

import numpy as np
from numpy.typing import NDArray

from minehive_game.buildings.alterations import rotated
from minehive_game.buildings.cells import Cells, corners_of
from minehive_game.colours import colour_of
from minehive_proto.world.block_states import BlockState

VIEW_PIXELS = 560
LARGEST_SCALE = 28
MARGIN = 12
PAPER = (244, 246, 248)
# Of the faces towards +x, +y and +z.
SHADES = (0.66, 1.0, 0.82)
EDGE_SHADE = 0.86
# It has the colour of its wall.
DOOR_SHADE = 0.6

Pixels = NDArray[np.uint8]
Cuboid = tuple[tuple[float, float], ...]
"""From and to, along x, y and z."""

_WHOLE, _MIDDLE = (0.0, 1.0), (0.35, 0.65)
_CUBE: list[Cuboid] = [(_WHOLE, _WHOLE, _WHOLE)]
_POSTS = re.compile(r"\w*(_fence|_wall|chain|_rod|_bars)")
_FLAT = re.compile(r"\w*(carpet|pressure_plate|rail|wire|repeater|comparator|lily_pad)|snow")
_SMALL = re.compile(
    r"\w*(torch|lantern|button|lever|sign|banner|candle|_pot|sapling|tulip|orchid|daisy|bluet|grass|fern|bush|vine)"
    r"|potted_\w+|poppy|dandelion|allium|cornflower|lily_of_the_valley|lilac|peony|wheat|carrots|potatoes|beetroots"
)


def picture_of(blocks: Cells) -> bytes:
    """A PNG."""
    (west, bottom, north), (east, top, south) = corners_of(blocks)
    across = east - west + south - north + 2
    scale = int(VIEW_PIXELS / max(across, across / 2 + top - bottom + 1)) // 2 * 2
    scale = max(2, min(LARGEST_SCALE, scale))
    return _png(np.concatenate([_view(rotated(blocks, 180), scale), _view(blocks, scale)], axis=1))


def _view(blocks: Cells, scale: int) -> Pixels:
    """From the south-east. `scale` is the height of a block, and half its width."""
    cubes = {spot for spot, state in blocks.items() if _shape(state) is _CUBE}
    shown = [(x, y, z) for x, y, z in blocks if not {(x + 1, y, z), (x, y + 1, z), (x, y, z + 1)} <= cubes]
    places = np.array([((x + z) * scale // 2 - y * scale, (x - z) * scale) for x, y, z in shown])
    places += MARGIN - places.min(axis=0)
    canvas = np.full((*(places.max(axis=0) + 2 * scale + MARGIN), 3), PAPER, np.uint8)
    sprite = cache(lambda state: _sprite(state, scale))
    for spot, (row, column) in sorted(zip(shown, places.tolist(), strict=True), key=lambda pair: sum(pair[0])):
        pixels, is_drawn = sprite(blocks[spot])
        np.copyto(canvas[row : row + 2 * scale, column : column + 2 * scale], pixels, where=is_drawn)
    (west, bottom, north), (east, top, south) = corners_of(blocks)
    height = (east - west + south - north) * scale // 2 + (top - bottom + 2) * scale + 2 * MARGIN
    below = np.full(((height - len(canvas)) // 2, *canvas.shape[1:]), PAPER, np.uint8)
    above = np.full((height - len(canvas) - len(below), *canvas.shape[1:]), PAPER, np.uint8)
    return np.concatenate([above, canvas, below])


def _sprite(state: BlockState, scale: int) -> tuple[Pixels, NDArray[np.bool_]]:
    """Each pixel's ray runs along (1, 1, 1), and shows the face at which it leaves a cuboid last."""
    down, right = (np.indices((2 * scale, 2 * scale)) + 0.5) / scale - 1
    start = np.stack([down + right / 2, np.zeros_like(down), down - right / 2])
    nearest, shade = np.full(down.shape, -np.inf), np.zeros(down.shape)
    for cuboid in _shape(state):
        low, high = np.array(cuboid).T.reshape(2, 3, 1, 1)
        leaves = (high - start).min(axis=0)
        is_hit = (leaves >= (low - start).max(axis=0)) & (leaves > nearest)
        at_edge = (np.minimum(start + leaves - low, high - start - leaves) < 0.6 / scale).sum(axis=0) > 1
        lit = np.take(SHADES, (high - start).argmin(axis=0)) * np.where(at_edge & (scale > 4), EDGE_SHADE, 1)
        nearest, shade = np.where(is_hit, leaves, nearest), np.where(is_hit, lit, shade)
    shade *= DOOR_SHADE if state.name.endswith("_door") else 1
    return (shade[..., None] * colour_of(state.name)).astype(np.uint8), shade[..., None] > 0


@cache
def _shape(state: BlockState) -> list[Cuboid]:
    name, named = state.name, state.properties
    is_top = "top" in (named.get("half"), named.get("type"))
    lower, upper = ((0.5, 1.0), (0.0, 0.5)) if is_top else ((0.0, 0.5), (0.5, 1.0))
    facing = named.get("facing", "north")
    if name.endswith("_stairs"):
        return [(_WHOLE, lower, _WHOLE), _beside(facing, 0.5, upper)]
    if name.endswith(("_bed", "campfire")) or (name.endswith("_slab") and named.get("type") != "double"):
        return [(_WHOLE, lower, _WHOLE)]
    if name.endswith("_trapdoor") and named.get("open") != "true":
        return [(_WHOLE, (0.8, 1.0) if is_top else (0.0, 0.2), _WHOLE)]
    if name.endswith(("door", "ladder")):
        return [_beside(facing, -0.2, _WHOLE)]
    if name.endswith(("_pane", "_gate")):
        return [(_WHOLE, _WHOLE, (0.44, 0.56)), ((0.44, 0.56), _WHOLE, _WHOLE)]
    sizes = ((_POSTS, (_MIDDLE, _WHOLE, _MIDDLE)), (_FLAT, (_WHOLE, (0.0, 0.1), _WHOLE)))
    for pattern, cuboid in (*sizes, (_SMALL, (_MIDDLE, (0.0, 0.6), _MIDDLE))):
        if pattern.fullmatch(name) and name not in ("sea_lantern", "jack_o_lantern"):
            return [cuboid]
    return _CUBE


def _beside(side: str, thickness: float, heights: tuple[float, float]) -> Cuboid:
    """Along that side of the cell, or with a negative thickness along the opposite one."""
    is_far = (side in ("south", "east")) == (thickness > 0)
    strip = (1 - abs(thickness), 1.0) if is_far else (0.0, abs(thickness))
    return (strip, heights, _WHOLE) if side in ("west", "east") else (_WHOLE, heights, strip)


def _png(pixels: Pixels) -> bytes:
    def chunk(kind: bytes, content: bytes) -> bytes:
        return struct.pack(">I", len(content)) + kind + content + struct.pack(">I", zlib.crc32(kind + content))

    height, width, _ = pixels.shape
    rows = np.insert(pixels.reshape(height, -1), 0, 0, axis=1)  # each begins with its filter: none
    header = struct.pack(">2I5B", width, height, 8, 2, 0, 0, 0)
    return (
        b"\x89PNG\r\n\x1a\n"
        + chunk(b"IHDR", header)
        + chunk(b"IDAT", zlib.compress(rows.tobytes()))
        + chunk(b"IEND", b"")
    )
