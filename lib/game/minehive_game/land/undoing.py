"""The blueprint that takes a goal back: the land as it was, wherever it is still as that goal left it."""

import re

from minehive_game.block_states import binding_properties, item_for, matches, standing_form
from minehive_game.buildings.cells import Cells
from minehive_game.buildings.obstacles import FURNISHING, SiteSurvey, describe_blocks
from minehive_game.buildings.placement import unlayable_property
from minehive_game.data import GameData
from minehive_game.land.drawing import Sketch
from minehive_game.land.lines import distance_along
from minehive_game.land.survey import FALLING, Land
from minehive_game.spots import AROUND, OPPOSITE, Spot, beside
from minehive_proto.world.block_states import AIR, BlockState
from minehive_proto.world.land_jobs import LandJob

# A cell with somebody's block this near above it is in a room.
ROOF_HEIGHT = 6
# These turn into each other by themselves.
_EARTH = ("dirt", "grass_block", "mycelium", "farmland", "dirt_path")
_NEEDS_A_FLOOR = re.compile(rf"{FURNISHING.pattern}|{FALLING.pattern}|\w*(rail|redstone_wire|repeater|comparator)")


def touched(before: Cells, planned: Cells, game: GameData) -> dict[Spot, BlockState]:
    """What the goal meant to make of each cell that it changed. Plants and sand beside those may have come down."""
    land = Land(before, game)
    changed = {spot: state for spot, state in planned.items() if spot in before and not matches(state, before[spot])}
    near = {beside(spot, side) for spot in changed for side in ("up", *AROUND)} - planned.keys()
    plants = {spot for spot in near if land.is_growth(spot) and not land.is_trunk(spot)}
    plants = {spot for spot in plants if not land.name(spot).endswith("_leaves")}
    plants |= {top for spot in plants if land.name(top := beside(spot, "up")) == land.name(spot)} - planned.keys()
    sand = {top for spot in changed if FALLING.fullmatch(land.name(top := beside(spot, "up")))} - planned.keys()
    return dict.fromkeys(plants | sand, AIR) | changed


def to_survey(planned: Cells) -> list[Spot]:
    near = {beside(spot, side) for spot in planned for side in (*AROUND, "down")}
    return list(near | {(x, y + up, z) for x, y, z in planned for up in range(ROOF_HEIGHT + 1)})


def undoing(
    before: Cells, planned: Cells, now: SiteSurvey, was: LandJob | None, game: GameData, *, was_done: bool
) -> Sketch:
    """`planned` is what `touched` gives, and `was` the job, unless the goal was a building."""
    land, old = Land(now.blocks, game), Land(before, game)
    pending = [spot for spot in planned if not matches(before[spot], now.blocks[spot])]

    def is_goals(spot: Spot) -> bool:
        name, meant = land.name(spot), planned[spot].name
        if standing_form(name) == standing_form(meant) or {name, meant} <= {*_EARTH}:
            return True
        if name == AIR.name:  # dug out and never laid, or a crop that has been reaped
            return not was_done or old.is_growth(spot)
        is_drift = land.is_liquid(spot) or (land.is_growth(spot) and not land.is_trunk(spot))
        return spot not in now.built and (is_drift or (name == "dirt" and not was_done))

    changed = {spot for spot in pending if not is_goals(spot) and not {land.name(spot), old.name(spot)} <= {*_EARTH}}
    ours = {spot for spot in pending if is_goals(spot)}
    new = {spot for spot in now.built - planned.keys() if land.name(spot) != old.name(spot)}
    theirs = {spot for spot in changed | new if land.name(spot) != AIR.name}
    needed = _needed_by(theirs, now, land, {spot for spot in ours if old.is_solid(spot)}, planned, was) & ours
    barred = ours & now.barred.keys()
    wet = {spot for spot in ours if land.name(spot) not in ("air", "water") and land.would_leak(spot)}
    wet -= {spot for spot in wet if was and was.kind == "field"}  # its wells are filled first
    cells = {spot: _layable(before[spot], game) for spot in ours - needed - barred - wet}
    gone = {spot for spot, state in cells.items() if state == AIR and before[spot] != AIR}
    cells = {spot: state for spot, state in cells.items() if not (spot in gone and land.is_liquid(spot))}
    told = (
        ("Left alone, since it has changed since", changed, land),
        ("Left for the sake of what has been put there since", needed, land),
        ("Left, since an area protects it", barred, land),
        ("Left, so that no water or lava flows", wet, land),
        ("Bots cannot put back", gone & cells.keys(), old),
    )
    listed = ((words, {spot: source.name(spot) for spot in spots}) for words, spots, source in told if spots)
    return Sketch(cells, departures=[f"{words}: {describe_blocks(blocks)}." for words, blocks in listed])


def _needed_by(
    theirs: set[Spot], now: SiteSurvey, land: Land, to_fill: set[Spot], planned: Cells, was: LandJob | None
) -> set[Spot]:
    """What carries somebody's things, and the room that they and their animals need."""
    needed = set()
    for spot in theirs:
        state = now.blocks[spot]
        if re.search("wall_|ladder|button|lever|hook", state.name) and state.properties.get("facing") in AROUND:
            needed.add(beside(spot, OPPOSITE[state.properties["facing"]]))
        elif _NEEDS_A_FLOOR.fullmatch(state.name):
            needed.add(beside(spot, "up" if state.properties.get("hanging") == "true" else "down"))
    lodgers = {spot for spot in theirs if FURNISHING.fullmatch(land.name(spot))} | now.tenanted
    lowest = {(x, z): y for x, y, z in sorted(lodgers, reverse=True)}
    in_tunnel = [distance_along(was, spot) for spot in lodgers if was and was.kind == "tunnel" and spot in planned]
    for spot in to_fill:
        x, y, z = spot
        is_indoors = planned[spot] == AIR and any((x, y + up, z) in theirs for up in range(1, ROOF_HEIGHT + 1))
        is_the_way_in = was and in_tunnel and distance_along(was, spot) <= max(in_tunnel)
        if is_indoors or is_the_way_in or y >= lowest.get((x, z), y + 1):
            needed.add(spot)
    return needed


def _layable(state: BlockState, game: GameData) -> BlockState:
    """As near to it as bots can lay. Air if they cannot."""
    if state.name not in game.blocks or item_for(state.name) not in game.items:
        return AIR
    bound = BlockState(state.name, binding_properties(state))
    return BlockState(state.name) if unlayable_property(bound, game) else bound
