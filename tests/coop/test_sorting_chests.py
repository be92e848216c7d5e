"""The moves that sort chests, played on made-up ones."""

import random
from collections import Counter

import pytest

from minehive_coop.hive.land.sorting import homes_in, next_moves, putting_back
from minehive_coop.hive.land.stowing import spare
from minehive_coop.hive.progress.stores import StoreChest
from minehive_game.data import load
from minehive_proto.basics import Position
from minehive_proto.skills.chests import Take

GAME = load("1.21.4")
ITEMS = ("oak_log", "stick", "coal", "raw_iron", "dirt", "cobblestone", "bread", "egg", "string", "iron_sword")


@pytest.mark.parametrize("slots", [6, 20, 27])
@pytest.mark.parametrize("free", [4, 30])
@pytest.mark.parametrize("seed", range(5))
def test_sorting_ends_loses_nothing_and_overfills_nothing(slots, free, seed):
    draw = random.Random(seed)
    chests = {(at := Position(x=x, y=0, z=0)): StoreChest(at, Counter()) for x in range(5)}
    for chest in chests.values():
        while GAME.slots(chest.contents) < slots:
            chest.contents[item := draw.choice(ITEMS)] += 1
            chest.contents[item] += draw.randrange(GAME.stack_size(item))
    swords = [chest.contents["iron_sword"] for chest in chests.values()]
    total, carried = sum((chest.contents for chest in chests.values()), Counter()), Counter()
    homes = homes_in([*chests.values()], {}, GAME)
    is_stuck = False
    for _ in range(400):
        moves = [] if is_stuck else next_moves([*chests.values()], homes, carried, free - GAME.slots(carried), GAME)
        is_stuck = not moves
        if not (moves := moves or putting_back([*chests.values()], carried, GAME)):
            break
        chest, items = chests[moves[0].chest], Counter(moves[0].items)
        if isinstance(moves[0], Take):
            chest.contents, carried = chest.contents - items, carried + items
        else:
            chest.contents, carried = chest.contents + items, carried - items
        assert GAME.slots(chest.contents) <= 27
        assert GAME.slots(carried) <= free
    assert (moves, carried) == ([], Counter())
    assert sum((chest.contents for chest in chests.values()), Counter()) == total
    assert [chest.contents["iron_sword"] for chest in chests.values()] == swords
    if slots == 6:
        assert all(sum(item in chest.contents for chest in chests.values()) <= 1 for item in ITEMS[:-1])


def test_a_bot_keeps_its_gear_and_some_food():
    inventory = {"iron_pickaxe": 1, "shield": 1, "bread": 20, "torch": 3, "dirt": 70, "diamond": 2}
    assert spare(inventory, GAME) == {"bread": 4, "dirt": 70, "diamond": 2}
