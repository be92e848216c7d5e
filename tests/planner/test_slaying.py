"""What monsters drop."""

import pytest

from minehive_planner.catalogue import tools_for
from minehive_proto.world.surroundings import Herd
from tests.planner.scenes import at, deposit, problem
from tests.planner.test_examples import GAME, TABLE, WOODS, crafted, kinds, refused, solved


def haunt(monster, ripens_in=0):
    return Herd(animal=monster, count=999, position=at(0, 0), ripens_in=ripens_in)


@pytest.mark.parametrize(
    ("item", "monster", "gear"),
    [
        ("string", "spider", {"stone_sword"}),
        ("gunpowder", "creeper", {"stone_sword"}),
        ("slime_ball", "slime", {"stone_sword"}),
        ("bone", "skeleton", {"stone_sword", "shield"}),
        ("ender_pearl", "enderman", {"iron_sword", "iron_chestplate", "iron_leggings"}),
    ],
)
def test_the_gear_is_made_first_and_kept_for_the_hunt(item, monster, gear):
    held = {"oak_log": 8, "cobblestone": 2, "iron_ingot": 17}
    found = solved(problem({item: 2}, held, herds=[haunt(monster)], tables=TABLE))
    assert gear <= set(crafted(found)) & tools_for(found.steps[-1].work, GAME)
    assert (found.steps[-1].work.kind, found.steps[-1].work.monster) == ("slay", monster)


def test_arrows_are_made_while_it_is_still_day():
    herds = [haunt("spider", 600), Herd(animal="chicken", count=8, position=at(9, 9))]
    land = [*WOODS, deposit("gravel", 64, -9, 3)]
    found = solved(problem({"bow": 1, "arrow": 16}, {}, deposits=land, herds=herds))
    order = [step.work.kind if step.work.kind == "slay" else next(iter(step.work.gains), "") for step in found.steps]
    assert order.index("arrow") < order.index("slay") < order.index("bow")
    assert 600 < found.estimate_seconds < 800


def test_a_long_hunt_takes_several_swords():
    held = {"stick": 9, "cobblestone": 20}
    found = solved(problem({"rotten_flesh": 40}, held, herds=[haunt("zombie")], tables=TABLE))
    assert sum(step.work.gains.get("stone_sword", 0) for step in found.steps) == 3


def test_nobody_waits_for_the_night_if_a_sheep_will_do():
    herds = [haunt("spider", 600), Herd(animal="sheep", count=3, position=at(30, 0))]
    assert kinds(solved(problem({"white_wool": 2}, {"iron_sword": 1}, herds=herds, tables=TABLE))) == {"hunt": 1}


def test_a_refusal_asks_for_spiders_and_squid_but_makes_arrows_of_feathers():
    lack = refused(problem({"bow": 1, "arrow": 16, "black_dye": 1}, {}, deposits=WOODS))
    assert sorted(lack.animals) == ["chicken", "spider", "squid"]
