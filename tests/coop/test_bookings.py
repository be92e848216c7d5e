"""The bots of a large order each have a plan of their own, and must not count on the same things."""

from collections import Counter

from minehive_coop.hive.execution import chest_making
from minehive_coop.hive.knowledge import ranging
from minehive_coop.hive.knowledge.prospects import Prospects
from minehive_coop.hive.progress import bookings, step_history, stores
from minehive_planner.problem import Lead
from minehive_proto.basics import Position
from minehive_proto.skills.building import PlaceBlock
from minehive_proto.skills.chests import Store, Take
from minehive_proto.skills.gathering import Collect
from minehive_proto.skills.making import Load
from minehive_proto.skills.scouting import Explore
from minehive_proto.world.surroundings import Chest, Deposit, Furnace, Region
from tests.coop.test_execution import known, record

A, B, C = (Position(x=x, y=64, z=0) for x in (0, 20, 40))
FLINT = Collect(blocks=["gravel"], item="flint", count=1, near=A)


def test_a_furnace_that_another_bot_has_loaded_or_just_placed_is_left_to_it():
    theirs = [
        record(1, "done", Load(item="sand", count=8, result="glass", fuel={}, furnace=A)),
        record(2, "done", PlaceBlock(item="furnace"), position=dict(B)),
    ]
    land = known(furnaces=[Furnace(block="furnace", position=at) for at in (A, B, C)])
    assert [each.position for each in step_history.corrected(*bookings.left_by(theirs, land, theirs)).furnaces] == [C]
    assert any(each.batch for each in step_history.corrected(*bookings.left_by([], land, theirs)).furnaces)


def test_what_another_bot_is_yet_to_dig_or_take_is_not_counted_on():
    beside = Position(x=1, y=65, z=0)
    theirs = [
        record(1, "done", Collect(blocks=["iron_ore"], item="raw_iron", count=2, near=C)),
        record(2, "running", Collect(blocks=["iron_ore"], item="raw_iron", count=4, near=beside)),
        record(3, "waiting", Collect(blocks=["iron_ore"], item="raw_iron", count=1, near=B)),
        record(4, "waiting", Take(chest=C, items={"stick": 3})),
    ]
    veins = [Deposit(block="iron_ore", count=4, position=at, cover=0) for at in (A, B, C)]
    left, _ = bookings.left_by(theirs, known(deposits=veins, chests=[Chest(position=C, contents={"stick": 5})]), [])
    assert ({vein.position: vein.count for vein in left.deposits}, left.chests[0].contents) == (
        {B: 3, C: 4},
        {"stick": 2},
    )


def test_room_in_a_chest_is_promised_once():
    chests = [stores.StoreChest(A, Counter(egg=1))]
    steps = [record(1, status, Store(chest=A, items={"sand": 5})) for status in ("done", "waiting", "running")]
    assert stores.booked(chests, steps)[0].contents == {"egg": 1, "sand": 10}


def test_half_a_batch_of_chests_still_has_room_for_the_order_and_for_spares():
    batch = chest_making.batch(for_order=30, for_spares=2)
    assert (len(batch), sum(batch), batch[:2]) == (9, 7, [True, False])


def test_an_item_that_keeps_failing_waits_first_for_one_bot_then_for_all_and_not_for_ever():
    def failures(*bots, age=10, code="no_path"):
        return [record(1, "failed", FLINT, bot=bot, age=age, code=code) for bot in bots]

    assert [bookings.shunned(bot, failures("Ada", "Ada")) for bot in ("Ada", "Bob")] == [["flint"], []]
    assert bookings.shunned("Cat", failures("Ada", "Ada", "Bob")) == ["flint"]
    assert not bookings.shunned("Ada", failures("Ada", "Ada", age=200))
    assert bookings.shunned("Ada", failures("Ada", "Ada", "Ada", age=200))
    assert not bookings.shunned("Ada", failures("Ada", "Ada", code="died"))
    assert not bookings.shunned("Ada", [*failures("Ada", "Ada"), record(1, "done", FLINT)])


def test_a_search_must_be_worth_it_and_ends():
    bamboo, fern = Lead(name="bamboo", is_animal=False, kinds=20), Lead(name="fern", is_animal=False, kinds=1)
    trip = record(1, "done", Explore(toward=A, blocks=["bamboo"], animals=[], known=[]), seconds=100)
    found = [bookings.worth_a_search([bamboo, fern], 10, [trip] * trips) for trips in (0, 5, 9)]
    assert found == [([bamboo], True), ([bamboo], False), ([], False)]


def test_scouts_part_ways_and_do_not_keep_trying_the_worlds_border():
    squares = [(x, z) for x in range(-3, 4) for z in range(-3, 4)]
    regions = [Region(position=Position(x=32 * x + 16, y=64, z=32 * z + 16), biome="plains") for x, z in squares]
    home, visited = Position(x=16, y=64, z=16), []
    while place := ranging.vantage(regions, Prospects(regions, ["bamboo"], []), visited, home, home):
        visited.append(place)
    assert visited[0].distance_to(visited[1]) > 120 and 4 <= len(visited) <= 12
