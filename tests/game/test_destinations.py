import pytest
from hypothesis import given
from hypothesis import strategies as st

from minehive_game.words.destinations import ME, Errand, parse_errand
from minehive_game.words.goals import BadGoal
from minehive_game.words.points import parse_point
from minehive_proto.basics import Position

CHEST = Position(x=1, y=-60, z=-2)


@pytest.mark.parametrize(
    ("text", "errand"),
    [
        ("16 torch", Errand("16 torch")),
        ("16 torch for Steve", Errand("16 torch", recipient="Steve")),
        ("Give me 16 torches!", Errand("16 torches", recipient=ME)),
        ("give me 16 torches, please", Errand("16 torches", recipient=ME)),
        ("Can u get me 20 wood pls?", Errand("get 20 wood", recipient=ME)),
        ("I need a bed", Errand("a bed", recipient=ME)),
        ("make a chest for me", Errand("make a chest", recipient=ME)),
        ("please bring steve a stone axe", Errand("a stone axe", recipient="steve", is_doubtful=True, is_giving=True)),
        ("bring back 4 sticks", Errand("4 sticks", recipient=ME)),
        ("Hand Over 4 sticks", Errand("4 sticks", recipient=ME)),
        ("bring 4 sticks back here", Errand("4 sticks", recipient=ME)),
        ("hand over 4 sticks to Steve", Errand("4 sticks", recipient="Steve")),
        ("give Steve back 4 sticks", Errand("4 sticks", recipient="Steve")),
        ("give @back 4 sticks", Errand("4 sticks", recipient="back")),
        ("bring back 4 sticks to the chest at x=1 z=-2 y=-60", Errand("4 sticks", chest=CHEST)),
        ("give 128 cobblestone to @alex_2", Errand("128 cobblestone", recipient="alex_2")),
        ("16 torches for tonight", Errand("16 torches", recipient="tonight", is_doubtful=True)),
        ("wood for a house", Errand("wood for a house")),
        ("64 cobblestone into the chest at 1 -60 -2", Errand("64 cobblestone", chest=CHEST)),
        ("put 1 chest in chest (1, -60, -2).", Errand("1 chest", chest=CHEST)),
        ("\ufeffKeep  256 bread in my chest at x=1 y=-60 z=-2", Errand("256 bread", chest=CHEST, keep=True)),
    ],
)
def test_words_say_where_the_items_go(text, errand):
    assert parse_errand(text) == errand


@given(st.tuples(*[st.integers(-29_999_999, 29_999_999)] * 3), st.sampled_from([",", ", ", " ", " / "]))
def test_a_point_is_read_however_it_is_separated(numbers, between):
    x, y, z = numbers
    assert parse_point(between.join(map(str, numbers))) == Position(x=x, y=y, z=z)


@given(st.permutations(["x{}1", "Y{}-60", "z{}-2"]), st.sampled_from(["=", ": ", " = ", " ", ""]))
def test_labels_count_in_any_order(coordinates, mark):
    point = ", ".join(each.format(mark) for each in coordinates)
    assert parse_point(point) == parse_errand(f"1 stick into the chest at {point}").chest == CHEST


def test_a_chest_with_one_axis_twice_is_refused():
    with pytest.raises(BadGoal, match="z twice"):
        parse_errand("1 stick into the chest at x=1 z=2 z=3")


@pytest.mark.parametrize("text", ["", "1,2", "1,2,3,4", "~ ~ ~", "1e9 2 3", "nan,0,0", "x=1 x=2 z=3"])
def test_anything_else_is_no_point(text):
    assert parse_point(text) is None


@given(st.lists(st.sampled_from(["give", "me", "for", "to", "Al_1", "chest", "in", "at", "-3", "7", ",", "a", "\n"])))
def test_what_is_left_of_any_words_is_a_part_of_them(words):
    errand = parse_errand(" ".join(words))
    assert set(errand.what.split()) <= set(words)
    assert not (errand.chest and errand.recipient)


def test_a_chest_that_has_no_place_is_asked_about():
    with pytest.raises(BadGoal, match="Which chest"):
        parse_errand("keep 8 bread in the chest")
