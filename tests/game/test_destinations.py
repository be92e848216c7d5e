import pytest
from hypothesis import given
from hypothesis import strategies as st

from minehive_game.destinations import ME, Errand, parse_errand, parse_point
from minehive_proto.basics import Position

CHEST = Position(x=1, y=-60, z=-2)


@pytest.mark.parametrize(
    ("text", "errand"),
    [
        ("16 torch", Errand("16 torch")),
        ("16 torch for Steve", Errand("16 torch", recipient="Steve")),
        ("Give me 16 torches!", Errand("16 torches", recipient=ME)),
        ("give me 16 torches, please", Errand("16 torches", recipient=ME)),
        ("make a chest for me", Errand("make a chest", recipient=ME)),
        ("please bring steve a stone axe", Errand("a stone axe", recipient="steve")),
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


@pytest.mark.parametrize("text", ["", "1,2", "1,2,3,4", "~ ~ ~", "1e9 2 3", "nan,0,0"])
def test_anything_else_is_no_point(text):
    assert parse_point(text) is None


@given(st.lists(st.sampled_from(["give", "me", "for", "to", "Al_1", "chest", "in", "at", "-3", "7", ",", "a", "\n"])))
def test_what_is_left_of_any_words_is_a_part_of_them(words):
    errand = parse_errand(" ".join(words))
    assert set(errand.what.split()) <= set(words)
    assert not (errand.chest and errand.recipient)
