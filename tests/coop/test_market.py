from minehive_coop.hive.knowledge import market
from minehive_coop.hive.knowledge.entries import PoolEntry, distinct
from minehive_planner.problem import Worker
from tests.planner.scenes import at
from tests.planner.test_examples import GAME
from tests.planner.test_trading import ARMORER, FARMER, FLETCHER

BOTS = [Worker(name=name, position=at(0, 0), inventory={}) for name in ("Ada", "Bob", "Cyd")]


def unseen(merchant, level=3):
    return merchant.model_copy(update={"offers": None, "level": level})


def asked(goal, lacking, merchants, tried=()):
    wares = market.wares_for([goal], [lacking], merchants, GAME)
    return sorted(step.work.villager for step in market.visits(wares, merchants, BOTS, tried))


def test_only_those_are_asked_who_may_sell_what_is_lacking():
    village = [unseen(each) for each in (FLETCHER, ARMORER, FARMER)]
    assert asked("bread", "wheat", village) == asked("any_food", "wheat", village) == ["farmer"]
    assert asked("glass", "sand", village) == asked("bell", "bell", [unseen(ARMORER, level=1)]) == []


def test_once_a_ware_is_found_all_are_asked_what_they_pay_for():
    assert asked("bread", "wheat", [unseen(FLETCHER), unseen(ARMORER), FARMER]) == ["armorer", "fletcher"]
    assert market.payments(["bread"], [FLETCHER, ARMORER, FARMER]) == {"stick"}
    assert "sells 6 bread for 1 emerald" in market.told(["bread"], [FARMER])


def test_a_novice_that_did_not_answer_is_not_asked_again():
    village = [unseen(FARMER, level=1)]
    assert asked("bread", "wheat", village, market.visits(["bread"], village, BOTS, [])) == []


def test_of_two_sightings_of_a_villager_the_one_with_offers_counts():
    entries = [PoolEntry("villager", "u", at(x, 0), "Ada", {"offers": offers}) for x, offers in enumerate([None, [1]])]
    assert distinct(entries) == distinct(entries[::-1]) == entries[1:]
