import pytest

from minehive_game.data import load
from minehive_planner.catalogue import leading_to
from tests.planner.scenes import deposit, problem
from tests.planner.test_examples import GAME, TABLE, WOODS, altered, crafted, kinds, refused, solved


@pytest.mark.parametrize("version", ["1.20.1", "1.21.4", "26.1"])
def test_every_stripped_item_is_made_from_its_own_block(version):
    game = load(version)
    items = [item for item in game.items if item.startswith("stripped_")]
    assert {"stripped_cherry_wood", "stripped_warped_stem", "stripped_bamboo_block"} <= set(items)
    for item in items:
        found = solved(problem({item: 2}, {item.removeprefix("stripped_"): 2, "stone_axe": 1}), game)
        assert kinds(found) == {"strip": 1}


@pytest.mark.parametrize("bots", [1, 3])
def test_from_empty_hands_an_axe_is_made_first(bots):
    found = solved(problem({"stripped_oak_log": 8}, *[{}] * bots, deposits=WOODS))
    assert "wooden_axe" in crafted(found)
    assert sum(step.work.count for step in found.steps if step.work.kind == "strip") == 8


def test_each_log_costs_the_axe_two_uses():
    task = problem({"stripped_oak_log": 8}, {"oak_log": 10, "wooden_axe": 1}, tables=TABLE)
    assert not crafted(solved(altered(task, wear={"wooden_axe": 59 - 16})))
    assert "wooden_axe" in crafted(solved(altered(task, wear={"wooden_axe": 59 - 15})))


def test_logs_are_stripped_only_for_a_recipe_that_insists():
    assert kinds(solved(problem({"birch_hanging_sign": 1}, {"chain": 2}, deposits=WOODS)))["strip"]
    ways = leading_to(["campfire", "charcoal", "oak_planks"], GAME, lambda _: True)
    assert "strip" not in {way.skill.kind for way in ways}


def test_a_refusal_names_the_right_wood_or_what_the_axe_takes():
    lack = refused(problem({"stripped_cherry_log": 2}, {}, deposits=WOODS))
    assert (lack.missing, lack.blocks) == ({"cherry_log": 2}, ["cherry_log"])
    assert "no cherry_log in sight" in lack.reason
    lack = refused(problem({"stripped_bamboo_block": 1}, {}, deposits=[deposit("bamboo", 9)], tables=TABLE))
    assert lack.missing
    solved(problem({"stripped_bamboo_block": 1}, lack.missing, deposits=[deposit("bamboo", 9)], tables=TABLE))


def test_a_bot_that_may_not_use_things_is_helped():
    task = altered(problem({"stripped_oak_log": 2}, {}, {}, deposits=WOODS, holder="Bot0"), barred=["strip"])
    assert [step.bot for step in solved(task).steps if step.work.kind == "strip"] == ["Bot1"]
