"""A blueprint in a few lines, which a model can write: boxes of blocks, as with the game's /fill."""

import math
import re

from minehive_game.buildings.cells import TWO_CELLS, Cells, blueprint_in_one_piece, corners_of
from minehive_game.buildings.validation import MAX_CELLS, MAX_SIDE, TOO_MANY_CELLS, check_size
from minehive_game.spots import OPPOSITE, Spot, beside, spot_of, spots_in
from minehive_game.words.goals import BadGoal
from minehive_game.words.points import POINT, read_place
from minehive_proto.basics import Position
from minehive_proto.world.block_states import AIR, BlockState, parse_state
from minehive_proto.world.blueprints import Blueprint

OPENING = re.compile(rf"\s*(?:build\s+(?:this\s+)?)?blueprint(?:\s+at\s+(?P<place>{POINT}))?\s*:", re.IGNORECASE)
EXAMPLE = "blueprint: fill 0 0 0 4 0 4 stone; fill 0 1 0 4 3 4 oak_planks walls; set 2 1 0 oak_door[facing=south]"
_NUMBERS = r"(?:~?-?[0-9]{1,9}\s+){3}"
_BLOCK = r"(?P<block>[\w:]+(?:\[[^]]*\])?)"
_LINE = re.compile(
    rf"/?(?:fill\s+(?P<box>{_NUMBERS}{_NUMBERS})|set(?:block)?\s+(?P<spot>{_NUMBERS})){_BLOCK}(?:\s+(?P<mode>walls|hollow))?"
)


def read_sketch(text: str, at: Position | None) -> Blueprint | None:
    """None if the text is no such blueprint. Air in the box around it is part of it. Raises BadGoal."""
    if not (opening := OPENING.match(text)):
        return None
    if not (place := read_place(opening["place"]) if opening["place"] else at):
        raise BadGoal('Say where to build it, as in "blueprint at 10 64 -3: ...".')
    cells: dict[Spot, BlockState] = {}
    written = 0
    for number, line in enumerate(filter(None, map(str.strip, re.split(r"[;\n]", text[opening.end() :].lower()))), 1):
        part = _cells_of(line, number)
        if (written := written + len(part)) > 2 * MAX_CELLS:
            raise BadGoal(TOO_MANY_CELLS)
        cells |= part
    if not (blocks := {spot: state for spot, state in with_other_halves(cells).items() if state != AIR}):
        raise BadGoal(f'The blueprint has no blocks. Write, for example, "{EXAMPLE}".')
    low, high = corners_of(blocks)
    corner, size = spot_of(place), _size(low, high)
    moved = {to: blocks.get(spot, AIR) for to, spot in zip(spots_in(corner, size), spots_in(low, size), strict=True)}
    check_size(moved)
    return blueprint_in_one_piece(moved)


def _cells_of(line: str, number: int) -> Cells:
    if not (found := _LINE.fullmatch(line)):
        raise BadGoal(
            f'Line {number} of the blueprint, {line[:60]!r}, is neither "fill X Y Z X Y Z BLOCK", which may end in '
            '"walls" or "hollow", nor "set X Y Z BLOCK".'
        )
    try:
        state = parse_state(found["block"])
    except ValueError as fault:
        raise BadGoal(f"Line {number} of the blueprint: {fault}") from None
    x1, y1, z1, x2, y2, z2 = map(int, re.findall("-?[0-9]+", found["box"] or found["spot"] * 2))
    (west, east), (bottom, top), (north, south) = map(sorted, ((x1, x2), (y1, y2), (z1, z2)))
    cells = {}
    for x, y, z in spots_in((west, bottom, north), _size((west, bottom, north), (east, top, south))):
        if not found["mode"] or x in (x1, x2) or z in (z1, z2):
            cells[x, y, z] = state
        elif found["mode"] == "hollow":
            cells[x, y, z] = state if y in (y1, y2) else AIR
    return cells


def _size(low: Spot, high: Spot) -> Spot:
    width, height, depth = size = [last - first + 1 for first, last in zip(low, high, strict=True)]
    if max(size) > MAX_SIDE or math.prod(size) > MAX_CELLS:
        raise BadGoal(TOO_MANY_CELLS)
    return width, height, depth


def with_other_halves(cells: Cells) -> Cells:
    """A door, bed or tall plant that is named once takes its second cell too."""
    whole = dict(cells)
    for spot, state in sorted(cells.items()):
        if whole[spot] != state or not TWO_CELLS.fullmatch(state.name) or not state.allows(half="lower", part="foot"):
            continue
        facing = OPPOSITE[OPPOSITE.get(state.properties.get("facing", ""), "north")]
        is_bed = state.name.endswith("_bed")
        key, values, turn = (
            ("part", ("foot", "head"), {"facing": facing}) if is_bed else ("half", ("lower", "upper"), {})
        )
        for cell, value in zip((spot, beside(spot, facing if is_bed else "up")), values, strict=True):
            whole[cell] = BlockState(state.name, {**turn, **state.properties, key: value})
    return whole
