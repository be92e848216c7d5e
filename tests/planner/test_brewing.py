import pytest

from minehive_game.data import load
from minehive_game.potions import KINDS, mixes
from minehive_game.words.goals import NotItems, parse_goal
from minehive_planner.availability import without_a_way
from minehive_planner.catalogue import ways_to_get
from tests.planner.scenes import deposit, problem
from tests.planner.test_examples import GAME, TABLE, crafted, kinds, refused, solved
from tests.planner.test_stations import bench

STAND = bench("brewing_stand")


def brews(found):
    return [step.work for step in found.steps if step.work.kind == "brew"]


@pytest.mark.parametrize(
    ("text", "goal"),
    [
        ("3 potions of fire resistance", {"fire_resistance_potion": 3}),
        ("a splash potion of healing II", {"strong_healing_splash_potion": 1}),
        ("2 long speed potions and 1 water bottle", {"long_swiftness_potion": 2, "potion": 1}),
        ("1 lingering potion of the turtle master", {"turtle_master_lingering_potion": 1}),
        ("4 splash potions", {"splash_potion": 4}),
    ],
)
def test_potions_are_read_as_people_type_them(text, goal):
    assert parse_goal(text, GAME, for_hive=True) == goal


def test_a_potion_that_the_game_lacks_is_not_taken_for_another():
    for text, game in (("1 long healing potion", GAME), ("1 potion of oozing", load("1.20.4"))):
        with pytest.raises(NotItems):
            parse_goal(text, game)


def test_all_of_vanillas_63_mixes_are_there_and_only_luck_cannot_be_brewed():
    assert sum(map(len, mixes(KINDS, GAME.items).values())) == 63
    assert {potion.split("_")[0] for potion in GAME.potions - ways_to_get(GAME).keys()} == {"luck"}
    assert without_a_way({"luck_potion": 1, "potion": 1}, GAME) == {"luck_potion": 1}


def test_a_stand_is_made_and_bottles_are_filled():
    stock = {"blaze_rod": 2, "slime_ball": 1, "nether_wart": 1, "glass": 3, "cobblestone": 3}
    found = solved(problem({"fire_resistance_potion": 3}, stock, deposits=[deposit("water", 9)], tables=TABLE))
    assert set(crafted(found)) == {"brewing_stand", "blaze_powder", "magma_cream", "glass_bottle"}
    assert [work.ingredients for work in brews(found)] == [["nether_wart", "magma_cream"]]


@pytest.mark.parametrize(("count", "each", "powder"), [(1, 1, 2), (4, 2, 3), (30, 10, 11)])
def test_an_ingredient_serves_three_bottles_and_a_powder_twenty_brews(count, each, powder):
    stock = {"potion": count, "nether_wart": each, "blaze_powder": powder}
    assert kinds(solved(problem({"strength_potion": count}, stock, benches=STAND))) == {"brew": 1}
    lack = refused(problem({"strength_potion": count}, stock | {"nether_wart": each - 1}, benches=STAND))
    assert lack.missing == {"nether_wart": 1}
    assert refused(problem({"strength_potion": count}, stock | {"blaze_powder": powder - 1}, benches=STAND)).missing


def test_a_potion_that_is_there_is_brewed_on():
    stock = {"healing_potion": 2, "gunpowder": 1, "blaze_powder": 1}
    (work,) = brews(solved(problem({"healing_splash_potion": 2}, stock, benches=STAND)))
    assert (work.base, work.ingredients) == ("healing_potion", ["gunpowder"])


def test_two_bots_do_not_brew_at_one_stand():
    stock = {"potion": 6, "nether_wart": 2, "blaze_powder": 1}
    solved(problem({"awkward_potion": 12}, stock, stock, benches=STAND))
