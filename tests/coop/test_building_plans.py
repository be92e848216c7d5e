from collections import Counter
from itertools import chain, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minehive_coop.hive.building.laying_order import courses
from minehive_coop.hive.building.site_progress import SiteProgress
from minehive_coop.hive.building.work_split import handovers, next_load, reassign, split
from minehive_game.buildings.cells import cells_of, materials
from minehive_game.buildings.design import Design
from minehive_game.buildings.formats.minecollab import read_minecollab
from minehive_game.data import INVENTORY_SLOTS, load
from minehive_game.spots import beside, spot_of
from minehive_proto.basics import Position
from minehive_proto.world.blueprints import Cell, MineCollabBlueprint
from tests.support.houses import house, states

GAME = load("1.21.4")
SOLIDS = ["stone", "glass", "oak_log", "oak_stairs"]
BOTS = ["Ada", "Bob", "Cyd", "Dee", "Eve"]
seeded = settings(max_examples=60, derandomize=True, deadline=None, database=None)
heaps = st.dictionaries(st.tuples(*[st.integers(0, 4)] * 3), st.sampled_from([*SOLIDS, "chest"]), min_size=1)
stocks = st.dictionaries(
    st.sampled_from(BOTS), st.dictionaries(st.sampled_from(SOLIDS), st.integers(0, 500)), min_size=1
)


def on_flat_ground(cells, standing=None):
    design = Design(states(cells))
    ground = {spot: "dirt" if spot[1] < 0 else "air" for spot in design.to_read}
    return SiteProgress(design, states(ground | (standing or {})))


def in_order(cells):
    """Takes the first course each time and then looks again, as the hive does."""
    laid = []
    while True:
        progress = on_flat_ground(cells, {spot_of(cell.position): str(cell.block) for cell in laid})
        if not (course := next(courses(progress, progress.unlaid, GAME), None)):
            return laid
        laid += course


def assert_supported(laid):
    solid = set()
    for cell in laid:
        holders = [beside(spot_of(cell.position), side) for side in cell.against]
        assert not holders or any(spot in solid or spot[1] < 0 for spot in holders), cell
        if cell.block.name not in ("chest", "torch", "dark_oak_door"):
            solid.add(spot_of(cell.position))


@seeded
@given(heaps)
def test_every_block_is_laid_once_and_after_its_support(cells):
    laid = in_order(cells)
    assert sorted((spot_of(cell.position), cell.block.name) for cell in laid) == sorted(cells.items())
    assert_supported(laid)
    for number, cell in enumerate(laid):
        earlier = {spot_of(each.position) for each in laid[:number] if each.block.name != "chest"}
        touches = cell.position.y == 0 or any(
            beside(spot_of(cell.position), s) in earlier for s in ("down", "west", "north")
        )
        assert cell.against or not touches, "a block that touches another needs no prop"


@pytest.mark.parametrize("seed", range(4))
def test_a_house_takes_its_materials_and_no_props(seed):
    blueprint = read_minecollab(MineCollabBlueprint(**house(seed)))
    laid = in_order({spot: str(state) for spot, state in cells_of(blueprint).items()})
    assert Counter(cell.item for cell in laid) == materials(blueprint, GAME)
    assert all(cell.against for cell in laid)
    assert_supported(laid)
    assert len({tuple(cell.against) for cell in laid if cell.block.name == "ladder"}) == 1


def test_a_floating_floor_needs_one_prop_and_a_hanging_block_none():
    floor = {(x, 3, z): "stone" for x, z in product(range(3), repeat=2)}
    assert sum(not cell.against for cell in in_order(floor)) == 1
    post = {(0, y, 0): "stone" for y in range(3)}
    assert all(cell.against for cell in in_order(floor | post | {(2, 2, 2): "glass"}))


WALL = {(x, y, 0): "stone" for x, y in product(range(3), repeat=2)}


@pytest.mark.parametrize(
    ("cells", "spot", "against", "looks"),
    [
        (WALL | {(1, 1, 1): "torch"}, (1, 1, 1), ["north"], [None]),
        (WALL | {(1, 0, 1): "torch"}, (1, 0, 1), ["down"], [None]),
        (WALL | {(1, 0, 1): "wall_torch"}, (1, 0, 1), ["north"], [None]),
        (WALL | {(1, 0, 1): "ladder"}, (1, 0, 1), ["north"], [None]),
        (WALL | {(1, 0, 1): "chest"}, (1, 0, 1), None, ["north"]),
        (WALL | {(1, 0, 0): "oak_door", (1, 1, 0): "oak_door"}, (1, 0, 0), ["down"], ["north", "south"]),
        ({(0, 0, 0): "red_bed", (0, 0, 1): "red_bed"}, (0, 0, 0), None, ["south"]),
        ({(1, 0, 0): "oak_stairs", (0, 0, 0): "stone", (0, 1, 0): "oak_stairs"}, (0, 1, 0), None, ["west"]),
        (WALL | {(x, 2, 0): "oak_log" for x in (1, 2)}, (1, 2, 0), ["west", "east"], [None]),
        (WALL | {(1, y, 0): "oak_log" for y in (1, 2)}, (1, 2, 0), ["down", "up"], [None]),
    ],
)
def test_blocks_face_and_attach_by_their_neighbours(cells, spot, against, looks):
    cell = next(cell for cell in in_order(cells) if spot_of(cell.position) == spot)
    assert cell.look in looks
    assert against in (None, cell.against)


@pytest.mark.parametrize(
    ("state", "against", "look", "clicks_high"),
    [
        ("oak_stairs[facing=west]", ["down", "north", "south", "west", "east"], "west", False),
        ("oak_stairs[facing=south,half=top]", ["up", "north", "south", "west", "east"], "south", True),
        ("oak_log[axis=z]", ["north", "south"], None, False),
        ("oak_trapdoor[facing=south,half=top]", ["up", "north"], "north", True),
        ("furnace[facing=north]", None, "south", False),
        ("ladder[facing=south]", ["north"], None, False),
        ("stone_button[face=wall,facing=south]", ["north"], "south", False),
    ],
)
def test_a_named_state_overrules_the_neighbours(state, against, look, clicks_high):
    cell = next(cell for cell in in_order(WALL | {(1, 0, 1): state}) if str(cell.block) == state)
    assert (cell.look, cell.clicks_high) == (look, clicks_high)
    assert against in (None, cell.against)


def test_a_block_gets_a_prop_sooner_than_the_wrong_state():
    (log,) = in_order({(0, 0, 0): "oak_log[axis=x]"})
    assert (log.against, log.prop_on) == ([], ["west", "east"])
    _, upper = in_order({(0, 0, 0): "oak_slab[type=bottom]", (1, 0, 0): "oak_slab[type=top]"})
    assert not upper.against
    assert "west" not in upper.prop_on, "that click would double the lower slab"


def test_either_half_of_a_door_or_bed_may_name_its_facing():
    (bed,) = in_order({(0, 0, 0): "red_bed[facing=west]", (1, 0, 0): "red_bed"})
    (door,) = in_order({(0, 0, 0): "oak_door", (0, 1, 0): "oak_door[facing=east]"})
    assert (spot_of(bed.position), bed.look, door.look) == ((1, 0, 0), "west", "east")


def test_standing_counts_items_and_blocks_in_the_way():
    cells = {(0, 0, 0): "oak_door", (0, 1, 0): "oak_door", (1, 0, 0): "torch", (2, 0, 0): "stone", (3, 0, 0): "air"}
    progress = on_flat_ground(cells, {(1, 0, 0): "wall_torch", (2, 0, 0): "dirt", (3, 0, 0): "poppy"})
    assert (progress.standing.achieved, progress.standing.missing) == (
        {"torch": 1},
        {"oak_door": 1, "stone": 1, "air": 1},
    )
    assert (progress.in_the_way, progress.unlaid) == ([(2, 0, 0), (3, 0, 0)], [(0, 0, 0)])


def test_a_door_or_bed_without_room_for_its_other_half_is_left_out():
    cells = {(0, 0, 0): "oak_door", (0, 1, 0): "stone", (2, 0, 0): "red_bed", (4, 0, 0): "oak_door"}
    assert on_flat_ground(cells).unlaid == [(0, 1, 0), (4, 0, 0)]


def row_of(items):
    return [Cell(position=Position(x=x, y=0, z=0), block=item, item=item) for x, item in enumerate(items)]


@seeded
@given(st.lists(st.sampled_from(SOLIDS), max_size=80), stocks)
def test_shares_do_not_overlap_and_use_what_the_team_holds(items, stocks):
    shares = split(row_of(items), stocks)
    given_out = list(chain(*shares.values()))
    assert len({spot_of(cell.position) for cell in given_out}) == len(given_out)
    assert all(Counter(cell.item for cell in share) <= Counter(stocks[bot]) for bot, share in shares.items())
    assert Counter(cell.item for cell in given_out) == Counter(items) & sum(map(Counter, stocks.values()), Counter())


@pytest.mark.parametrize("count", range(1, 6))
def test_every_added_bot_shortens_the_longest_share(count):
    shares = split(row_of(["stone"] * 240), dict.fromkeys(BOTS[:count]))
    assert {len(share) for share in shares.values()} == {240 // count}


def test_cells_that_one_bot_cannot_reach_go_to_each_of_the_others():
    failed, stocks = Counter(), {bot: {"stone": 2} for bot in BOTS[:3]}
    for _ in range(3):
        shares, gifts = reassign(split(row_of(["stone"] * 2), stocks), stocks, lambda _: failed)
        assert (sorted(map(len, shares.values())), gifts) == ([0, 0, 2], [])
        failed.update(bot for bot in shares if shares[bot])
    assert failed == Counter(BOTS[:3])


def test_a_bot_that_has_failed_twice_passes_its_blocks_on():
    stocks = {"Ada": {"stone": 2}, "Bob": {}}
    shares = split(row_of(["stone"] * 2), stocks)
    assert reassign(shares, stocks, lambda _: Counter(Ada=1)) == (shares, [])
    _, gifts = reassign(shares, stocks, lambda _: Counter(Ada=2))
    assert [(giver, gift.player, gift.items) for giver, gift in gifts] == [("Ada", "Bob", {"stone": 2})]


@seeded
@given(st.dictionaries(st.sampled_from(SOLIDS), st.integers(1, 3000)), stocks)
def test_handovers_give_only_what_is_held_and_fits(needs, stocks):
    after = {bot: Counter(stock) for bot, stock in stocks.items()}
    for giver, gift in handovers(needs, stocks, GAME):
        assert giver != gift.player
        assert Counter(gift.items) <= after[giver]
        after[giver] -= Counter(gift.items)
        after[gift.player] += Counter(gift.items)
    assert all(GAME.slots(stock) <= INVENTORY_SLOTS for stock in after.values())


def test_a_plentiful_material_is_spread_and_a_load_fits_its_slots():
    gifts = handovers({"stone": 300, "torch": 4}, {"Ada": {"stone": 300, "torch": 4}, "Bob": {}, "Cyd": {}}, GAME)
    assert [(giver, gift.player, gift.items) for giver, gift in gifts] == [
        ("Ada", b, {"stone": 100}) for b in BOTS[1:3]
    ]
    assert next_load(["stone"] * 65 + ["red_bed"] * 2 + ["stone"], 3, GAME) == {"stone": 65, "red_bed": 1}
