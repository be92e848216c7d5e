"""What a goal may use, and what it says that it did with it."""

import pytest

from minehive_coop.hive.knowledge.access import permitted
from minehive_coop.hive.records.accounting import MOST_LOTS, with_report
from minehive_game.words.named_containers import split_sources, targets_in
from minehive_proto.agents.messages import Observation
from minehive_proto.basics import Position
from minehive_proto.hive.goal_accounts import GoalAccount
from minehive_proto.skills.chests import Store, Take
from minehive_proto.skills.gathering import Harvest
from minehive_proto.skills.making import Unload
from minehive_proto.world.belongings import Belonging, FurnaceLoad, Permit
from minehive_proto.world.surroundings import Batch, Chest, Furnace, Surroundings


def at(x, y=64, z=0):
    return Position(x=x, y=y, z=z)


def usable(*, chests=(), furnaces=(), ours=(), other_goals=()):
    view = Observation(
        deposits=[], tables=[], position=at(0).as_place("overworld"), inventory={}, belongings=ours, tick=100
    )
    known = Surroundings(deposits=[], tables=[], chests=chests, furnaces=furnaces)
    return permitted(known, {"Ada": view}, Permit(targets=[at(1)]), other_goals)


def test_a_chest_is_the_swarms_only_if_it_placed_all_of_it():
    chests = [Chest(position=at(1)), Chest(position=at(3), other_half=at(4)), Chest(position=at(6))]
    ours = [
        Belonging(world="", position=at(x).as_place("overworld"), block="chest", placed=x > 1, stored={"dirt": 1})
        for x in (1, 3, 6)
    ]
    known = usable(chests=chests, ours=ours)
    assert (known.chests, known.off_limits) == (chests[2:], [at(1), at(3)])


def test_a_load_is_there_for_the_taking_once_its_goal_has_ended():
    load = FurnaceLoad(item="sand", result="glass", count=3, waiting=2, goal="g")
    scene = {
        "furnaces": [Furnace(block="furnace", position=at(1))],
        "ours": [Belonging(world="", position=at(1).as_place("overworld"), block="furnace", load=load, tick=20)],
    }
    assert usable(**scene, other_goals=["g"]).furnaces == []
    assert usable(**scene).furnaces[0].batch == Batch(item="glass", count=3, seconds_left=16)


def test_an_account_tells_of_fields_stashes_and_only_the_last_state_of_a_furnace():
    account = GoalAccount()
    for work, data in [
        (Harvest(blocks=["wheat"], item="wheat", count=9, near=at(1)), {"gained": {"wheat": 2, "wheat_seeds": 1}}),
        (
            Harvest(blocks=["wheat"], item="wheat", count=9, near=at(3)),
            {"gained": {"wheat": 4}, "discarded": {"dirt": 3}},
        ),
        (Store(chest=at(5), items={"egg": 1}, is_spare=True), {"stored": {"egg": 1}}),
        (Store(chest=at(7), items={"bread": 1}), {"stored": {"bread": 1}}),
        (Unload(furnace=at(9), item="glass", count=2), {"contents": {"sand": 1}, "left": {"sand": 1}}),
        (Unload(furnace=at(9), item="glass", count=1), {"contents": {}}),
    ]:
        account = with_report(account, "Ada", work, data)
    assert account.tell_account() == (
        "Ada took 6 wheat from the field at 1, 64, 0. Thrown away to make room: 3 dirt. "
        "Ada left 1 egg in the chest at 5, 64, 0."
    )


def test_a_long_account_stays_short_and_loses_no_item():
    account = GoalAccount()
    for x in range(200):
        account = with_report(account, "Ada", Take(chest=at(x), items={"egg": 1}), {"taken": {"egg": 1}})
    assert (len(account.taken), sum(lot.items["egg"] for lot in account.taken)) == (MOST_LOTS + 1, 200)
    assert account.tell_account().endswith(": 195 egg.")


@pytest.mark.parametrize(
    ("text", "rest", "sources"),
    [
        ("16 torch from the chest at 1 64 0", "16 torch", [1]),
        ("Using my chest at (1, 64, 0), give me 2 bread", "give me 2 bread", [1]),
        ("2 bread out of the barrel at x=1 z=0 y=64 for Sam", "2 bread for Sam", [1]),
        ("2 glass, using the chest at 1 64 0 and the furnace at 2 64 0", "2 glass", [1, 2]),
        ("egg from the chests at 1 64 0 and 2 64 0 into the chest at 3 64 0", "egg into the chest at 3 64 0", [1, 2]),
        ("2 bread into the chest at 3 64 0", "2 bread into the chest at 3 64 0", []),
        ("2 bread, but not from the chest at 1 64 0", "2 bread, but not from the chest at 1 64 0", []),
        ("2 bread without using the chest at 1 64 0", "2 bread without using the chest at 1 64 0", []),
        ("get bread, don't take it from the chest at 1 64 0", "get bread, don't take it from the chest at 1 64 0", []),
    ],
)  # fmt: skip
def test_words_name_sources(text, rest, sources):
    assert split_sources(text) == (rest, [at(x) for x in sources])


def test_words_name_a_chest_to_fill_anywhere_in_a_sentence():
    assert targets_in("put wood in the chest at 3 64 0 and then sleep") == [at(3)]
