import pytest

from minehive_proto.world.surroundings import Merchant, Offer
from tests.planner.scenes import at, deposit, problem
from tests.planner.test_examples import TABLE, WOODS, kinds, refused, solved
from tests.planner.test_farming import BANK, GRASS, works


def villager(profession, *offers):
    listed = [
        Offer(index=index, costs=costs, item=item, count=count, left=left)
        for index, (costs, count, item, left) in enumerate(offers, start=1)
    ]
    return Merchant(uuid=profession, position=at(15, 15), profession=profession, level=3, offers=listed)


FLETCHER = villager("fletcher", ({"stick": 32}, 1, "emerald", 3), ({"emerald": 1}, 16, "arrow", 12))
ARMORER = villager("armorer", ({"diamond": 1}, 1, "emerald", 12), ({"emerald": 3}, 1, "chainmail_leggings", 12))
FARMER = villager("farmer", ({"emerald": 1}, 6, "bread", 16))


@pytest.mark.parametrize("bots", [1, 3])
def test_emeralds_are_earned_from_one_villager_and_spent_at_another(bots):
    found = solved(problem({"chainmail_leggings": 1}, *[{}] * bots, deposits=WOODS, merchants=[FLETCHER, ARMORER]))
    assert {work.villager for work in works(found, "trade")} == {"fletcher", "armorer"}


def test_a_plan_keeps_to_the_stock_and_sells_no_diamonds():
    market = {"deposits": WOODS, "merchants": [FLETCHER, ARMORER]}
    assert refused(problem({"chainmail_leggings": 2}, {"diamond": 9}, **market)).missing == {"chainmail_leggings": 2}
    solved(problem({"chainmail_leggings": 2}, {"emerald": 3}, **market))


def test_bread_is_bought_rather_than_waited_for_but_not_when_wheat_is_ripe():
    market = {"merchants": [FARMER], "tables": TABLE}
    land = [*WOODS, GRASS, BANK]
    assert kinds(solved(problem({"bread": 3}, {"emerald": 1}, deposits=land, **market))) == {"trade": 1}
    assert "trade" not in kinds(
        solved(problem({"bread": 3}, {"emerald": 1}, deposits=[deposit("wheat", 9, 90)], **market))
    )


def test_a_villager_whose_offers_nobody_has_seen_gives_nothing():
    refused(problem({"bread": 1}, {"emerald": 9}, merchants=[FARMER.model_copy(update={"offers": None})]))
