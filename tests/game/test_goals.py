import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minehive_game.data import load
from minehive_game.words.goals import BadGoal, NotItems, check_items, parse_goal
from minehive_game.words.names import UnknownName, block_name, item_name

GAME = load("1.21.4")
seeded = settings(derandomize=True, deadline=None, database=None)


@pytest.mark.parametrize(
    ("typed", "item"),
    [
        (" Minecraft:Stone Pickaxes ", "stone_pickaxe"),
        ("torches", "torch"),
        ("oak plank", "oak_planks"),
        ("bookshelves", "bookshelf"),
        ("poppies", "poppy"),
        ("bricks", "bricks"),
        ("brick", "brick"),
        ("cobble stone", "cobblestone"),
        ("jack o'lantern", "jack_o_lantern"),
        ("blocks of iron", "iron_block"),
        ("wood pickaxes", "wooden_pickaxe"),
    ],
)
def test_names_as_people_type_them(typed, item):
    assert item_name(typed, GAME) == item


def test_blocks_have_their_own_names():
    assert block_name("Water", GAME) == "water"
    with pytest.raises(UnknownName, match="no block called 'stick'"):
        block_name("stick", GAME)


@pytest.mark.parametrize(
    ("text", "goal"),
    [
        ("3 stone_pickaxe, 16 torch", {"stone_pickaxe": 3, "torch": 16}),
        ("3 stone pickaxes and a chest", {"stone_pickaxe": 3, "chest": 1}),
        ("16x torch", {"torch": 16}),
        ("torch x16", {"torch": 16}),
        ("minecraft:torch: 4", {"torch": 4}),
        ("torch", {"torch": 1}),
        (
            "shears, iron boots, glass, ancient debris",
            dict.fromkeys(["shears", "iron_boots", "glass", "ancient_debris"], 1),
        ),
        ("\ufeff2 Torches\r\n3 torch.\r\n", {"torch": 5}),
        ("a flint and steel, flint, and two apples", {"flint_and_steel": 1, "flint": 1, "apple": 2}),
        ("1,000 dirt,2 stacks of sand", {"dirt": 1000, "sand": 128}),
        ("music disc 13", {"music_disc_13": 1}),
    ],
)
def test_goals_as_people_type_them(text, goal):
    assert parse_goal(text, GAME) == goal


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("0 torch", "zero or negative"),
        ("-2 torch", "zero or negative"),
        ("1.5 torch", "whole number"),
        ("37 stone_pickaxe", "36 slots"),
        (" ", "empty"),
        ("get diamonds", "How many diamond"),
        ("a chest and torches", "How many torch"),
        ("oak planks", "How many oak_planks"),
        ("blocks of iron", "How many iron_block"),
        ("torch, " * 1000, "longer than"),
    ],
)
def test_a_bad_list_is_not_passed_on_as_free_words(text, cause):
    with pytest.raises(BadGoal, match=cause) as caught:
        parse_goal(text, GAME)
    assert not isinstance(caught.value, NotItems)


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("3 stone_pikaxe", "Did you mean stone_pickaxe"),
        ("a pickaxe", "wooden_pickaxe"),
        ("get everyone ready for 0.5 nights in a cave", "Write counts and item names"),
    ],
)
def test_other_text_may_be_free_words(text, advice):
    with pytest.raises(NotItems, match=advice):
        parse_goal(text, GAME)


def test_typed_goals_follow_the_same_rules():
    assert check_items({"Torches": 2, "minecraft:torch": 1}, GAME) == {"torch": 3}
    for items in ({}, {"torch": 0}, {"torhc": 1}, {"torch": 10**30}):
        with pytest.raises(BadGoal):
            check_items(items, GAME)


def test_every_item_can_be_asked_for():
    for item in GAME.items:
        assert parse_goal(item, GAME) == {item: 1}
        assert parse_goal(f"2 {item.replace('_', ' ')}", GAME) == {item: 2}


@seeded
@given(st.dictionaries(st.sampled_from(list(GAME.items)), st.integers(1, 9), min_size=1, max_size=4), st.booleans())
def test_a_written_goal_reads_back(goal, shouted):
    text = ", ".join(f"{count} {item}" for item, count in goal.items())
    assert parse_goal(text.upper() if shouted else text, GAME) == goal


@seeded
@given(st.lists(st.sampled_from(["torch", " ", ",", "and", "x", "-", ".", "/", "0", "12", "a"]) | st.text(max_size=3)))
def test_any_text_gives_a_sound_goal_or_a_refusal(pieces):
    with contextlib.suppress(BadGoal):
        goal = parse_goal("".join(pieces), GAME)
        assert goal == check_items(goal, GAME)


IRON_ARMOR = ["iron_helmet", "iron_chestplate", "iron_leggings", "iron_boots"]


@pytest.mark.parametrize(
    ("text", "goal"),
    [
        ("20 logs", {"any_log": 20}),
        ("get me a stack of wood and 16 food", {"any_log": 64, "any_food": 16}),
        ("any bed", {"any_bed": 1}),
        ("2 beds of any colour, a pickaxe", {"any_bed": 2, "any_pickaxe": 1}),
        ("8 of any wool, 3 any_planks", {"any_wool": 8, "any_planks": 3}),
        ("4 coal, 5 any coal, any torch", {"coal": 4, "any_coal": 5, "torch": 1}),
        ("iron armor", dict.fromkeys(IRON_ARMOR, 1)),
        ("a full set of iron armour", dict.fromkeys(IRON_ARMOR, 1)),
        ("2 sets of iron armor", dict.fromkeys(IRON_ARMOR, 2)),
        ("stone tools", {f"stone_{tool}": 1 for tool in ("pickaxe", "axe", "shovel", "hoe", "sword")}),
        (
            "a dozen torches, half a stack of cobble and twenty-five steaks",
            {"torch": 12, "cobblestone": 32, "cooked_beef": 25},
        ),
        ("some wood and a stone pikaxe", {"any_log": 16, "stone_pickaxe": 1}),
        ("mine 8 iron", {"raw_iron": 8}),
        ("2 oak_wood, 3 oak wood, 1 iron_ore", {"oak_wood": 2, "oak_log": 3, "iron_ore": 1}),
        ("iron horse armor", {"iron_horse_armor": 1}),
    ],
)
def test_families_and_sets(text, goal):
    assert parse_goal(text, GAME, for_hive=True) == goal


def test_typed_goals_name_families_and_sets_too_but_only_for_the_hive():
    assert check_items({"logs": 2, "iron_armor": 1}, GAME, for_hive=True) == {"any_log": 2} | dict.fromkeys(
        IRON_ARMOR, 1
    )
    for text in ("20 logs", "any armor"):
        with pytest.raises(NotItems):
            parse_goal(text, GAME)
    for text in ("logs", "get food", "stone armor"):
        with pytest.raises(NotItems):
            parse_goal(text, GAME, for_hive=True)


def test_the_members_of_a_family_stack_alike_and_a_later_family_holds_all_of_one_that_it_overlaps():
    families = [set(members) for members in GAME.families.values()]
    for number, family in enumerate(families):
        assert len({GAME.stack_size(item) for item in family}) == 1
        assert all(family.isdisjoint(later) or family <= later for later in families[number:])
