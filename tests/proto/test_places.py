import math

import pytest
from pydantic import ValidationError

from minehive_proto.basics import Place, Position

HOME = Place(x=1.5, y=64, z=-2.5)
BELOW = Place(x=1.5, y=64, z=-2.5, dimension="the_nether")


def test_the_same_coordinates_in_another_dimension_are_another_place():
    assert HOME != BELOW
    assert HOME.distance_to(BELOW) == BELOW.distance_to(HOME) == math.inf
    assert BELOW.distance_to(Position(x=1.5, y=60, z=-2.5)) == 4
    assert (str(HOME), str(BELOW)) == ("1, 64, -3", "1, 64, -3 in the_nether")


def test_a_place_in_the_overworld_is_written_as_a_bare_position():
    assert HOME.model_dump() == HOME.bare.model_dump()
    assert [Place.model_validate_json(each.model_dump_json()) for each in (HOME, BELOW)] == [HOME, BELOW]


@pytest.mark.parametrize(
    ("written", "kept"),
    [("minecraft:the_end", "the_end"), ("minecraft:creative", "minecraft:creative"), ("mine:deep/2", "mine:deep/2")],
)
def test_a_dimension_has_one_spelling(written, kept):
    assert Place(x=0, y=0, z=0, dimension=written).dimension == kept


@pytest.mark.parametrize("slip", ["nether", "The_Nether", "", "the_end\n", "a:b c"])
def test_a_slip_does_not_pass_for_a_dimension(slip):
    with pytest.raises(ValidationError, match="Write overworld, the_nether or the_end"):
        Place(x=0, y=0, z=0, dimension=slip)
