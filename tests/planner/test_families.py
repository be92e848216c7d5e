import random

import pytest

from minehive_game.data import load
from minehive_game.families import counted
from minehive_planner.catalogue import useful_blocks
from minehive_planner.solve import plan
from minehive_proto.world.surroundings import Chest, Herd
from tests.planner.scenes import at, deposit, kitchen, landscape, problem
from tests.planner.simulator import Simulator

GAME = load("1.21.4")


def played(task):
    """The referee's state after the plan."""
    found = plan(task, GAME)
    ends = {}
    for step in found.steps:
        ends[step.number] = max((ends[number] for number in step.after), default=0) + step.estimate_seconds
    referee = Simulator(task, GAME, ends)
    for step in found.steps:
        referee.run(step)
    return referee


def test_what_is_held_counts_and_the_rest_comes_from_the_nearest_trees():
    trees = [deposit("oak_log", 50, 90), deposit("birch_log", 5, 4), deposit("spruce_log", 9, 8)]
    task = problem({"any_log": 12}, {"acacia_log": 3}, deposits=trees)
    assert played(task).held["Bot0"] == {"acacia_log": 3, "birch_log": 5, "spruce_log": 4}


def test_no_item_counts_for_two_parts():
    task = problem({"any_log": 2, "oak_log": 3}, {"oak_log": 3}, deposits=[deposit("birch_log", 5)])
    assert played(task).held["Bot0"] == {"oak_log": 3, "birch_log": 2}


def test_the_members_in_the_goals_own_chest_are_no_way_to_add_more():
    chest = Chest(position=at(2, 2), contents={"oak_log": 9})
    task = problem({"any_log": 2}, {}, deposits=[deposit("birch_log", 5, 30)], chests=[chest], chest=chest.position)
    assert played(task).held["Bot0"] == {}
    assert [step.work.kind for step in plan(task, GAME).steps] == ["collect", "store"]


def test_each_bot_keeps_its_own_members_for_its_share():
    shares = {"Bot0": {"any_log": 2}, "Bot1": {"any_log": 2}}
    task = problem({}, {"spruce_log": 2}, {"oak_log": 2}, shares=shares)
    assert plan(task, GAME).steps == []


@pytest.mark.parametrize("goal", [{"any_food": 16}, {"any_bed": 1}, {"any_planks": 70, "any_meat": 3, "any_axe": 1}])
def test_a_family_is_got_from_empty_hands(goal):
    rng = random.Random(1)
    farm = kitchen(rng)
    task = problem(goal, {}, {}, deposits=[*landscape(rng), *farm["deposits"]], herds=farm["herds"], holder="Bot0")
    assert counted(goal, played(task).held["Bot0"]) == goal


def test_a_shortage_has_the_bots_look_for_any_member():
    def lack(family, **more):
        return plan(problem({family: 3}, {}, **more), GAME)

    assert {"oak_log", "cherry_log"} <= set(lack("any_log").blocks) & set(lack("any_boat").blocks)
    assert {"poppy", "dandelion", "peony"} <= set(lack("any_flower").blocks)
    assert {"cow", "pig"} <= set(lack("any_food").animals) and "wheat" in lack("any_food").blocks
    assert "sheep" in lack("any_bed", herds=[Herd(animal="cow", count=2, position=at(3, 3))]).animals
    assert {"oak_log", "cherry_log"} <= set(useful_blocks({"any_log": 1}, GAME))
