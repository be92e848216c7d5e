from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from minehive_game.crafting import Layout, lacking, layouts
from minehive_game.data import load

GAME = load("1.21.4")


def test_mixed_planks_make_a_table():
    (layout,) = layouts("crafting_table", 1, {"birch_planks": 2, "jungle_planks": 2}, GAME)
    assert layout == Layout([["birch_planks"] * 2, ["jungle_planks"] * 2], runs=1, count=1, needs_table=False)


def test_shapeless_recipes_use_the_small_grid_when_they_fit():
    (book,) = layouts("book", 1, {"paper": 3, "leather": 1}, GAME)
    assert (book.grid, book.needs_table) == ([["leather", "paper"], ["paper", "paper"]], False)
    (soup,) = layouts("beetroot_soup", 1, {"beetroot": 6, "bowl": 1}, GAME)
    assert (soup.grid[2], soup.needs_table) == (["bowl", None, None], True)


def test_several_recipes_add_up():
    assert [layout.count for layout in layouts("stick", 9, {"oak_planks": 5, "bamboo": 2}, GAME)] == [8, 1]


def test_what_is_lacking_names_no_particular_wood():
    assert lacking("chest", {"cherry_planks": 4}, GAME) == "Crafting chest takes 4 more of any planks."
    assert lacking("stick", {}, GAME) == "Crafting stick takes 2 more of any planks."
    assert lacking("torch", {"stick": 1}, GAME) == "Crafting torch takes 1 more coal or charcoal."
    assert lacking("dirt", {}, GAME) == "dirt has no crafting recipe."


@settings(derandomize=True, deadline=None, database=None)
@given(
    st.dictionaries(st.sampled_from(["oak_planks", "birch_planks", "cherry_planks"]), st.integers(0, 40)),
    st.integers(0, 9),
)
def test_layouts_make_all_that_the_inventory_allows_and_no_more(inventory, runs):
    found = layouts("chest", runs, inventory, GAME)
    used = Counter(item for layout in found for row in layout.grid for item in row * layout.runs if item)
    assert used <= Counter(inventory)
    assert sum(layout.runs for layout in found) == min(runs, sum(inventory.values()) // 8) == used.total() / 8
