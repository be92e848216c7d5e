"""When the hive enchants, and what the enchanter gets next."""

from minehive_coop.hive.execution import enchanting
from minehive_coop.hive.progress import silk_touch
from minehive_game.data import load
from minehive_planner.problem import Impossible
from minehive_proto.agents.messages import Observation
from minehive_proto.skills.enchanting import Enchant
from minehive_proto.world.surroundings import Deposit
from tests.coop.test_execution import HERE, known, record

GAME = load("1.21.4")
VISIT = Enchant(item="iron_pickaxe", enchantment="silk_touch", scrap="wooden_shovel", table=HERE)


def is_called_for(item, *blocks, **view):
    land = known(deposits=[Deposit(block=block, count=1, position=HERE, cover=0) for block in blocks])
    lack = Impossible(missing={item: 9}, reason="")
    return enchanting.is_called_for(lack, {"Ada": Observation.model_construct(**view)}, land, GAME)


def test_it_enchants_only_for_a_block_that_takes_it_and_is_found_and_only_once():
    assert is_called_for("mycelium", "mycelium")
    assert not is_called_for("mycelium", "grass_block")
    assert not is_called_for("sand", "sand")
    assert not is_called_for("mycelium", "mycelium", silk_touch={"iron_pickaxe": 1})


def test_an_offer_that_asks_for_more_levels_is_mined_for_and_not_tried_away():
    past = [record(1, "done", VISIT, tries=7), record(1, "done", VISIT, tries=2, level_needed=12)]
    assert silk_touch.level_for_next_visit("Ada", past[:1]) == silk_touch.level_for_next_visit("Bob", past) == (10, 7)
    assert silk_touch.level_for_next_visit("Ada", past) == (12, 0)
    assert [silk_touch.coal_for(12, Observation.model_construct(level=n)) for n in (0, 8, 12, 20)] == [216, 104, 0, 0]
