import pytest

from minehive_gateway.area_calls import name_for
from minehive_proto.agents.areas import NewArea
from minehive_proto.basics import Position
from minehive_proto.faults import Fault
from minehive_runtime.commands.areas import box_around, holding, read_radius_and_name
from minehive_runtime.commands.order import Refusal

HOME = box_around(Position(x=-0.5, y=64, z=0.5), 2)
FARM = box_around(Position(x=50, y=64, z=0), 2)


@pytest.mark.parametrize(
    ("words", "read"),
    [(("", ""), (16, "")), (("24", ""), (24, "")), (("farm", ""), (16, "farm")), (("my farm", "8"), (8, "my farm"))],
)
def test_a_radius_and_a_name_come_in_any_order(words, read):
    assert read_radius_and_name(*words) == read


@pytest.mark.parametrize("words", [("0", ""), ("-3", ""), ("2.5", ""), ("9999", "farm"), ("my", "farm")])
def test_a_bad_radius_is_refused_with_examples(words):
    with pytest.raises(Refusal, match=r"!protect\(24\)"):
        read_radius_and_name(*words)


def test_a_place_holds_whole_blocks():
    edges = [Position(x=x, y=40, z=0) for x in (-3.01, -3, 1.99, 2)]
    assert [bool(holding({"home": HOME}, edge, "protected")) for edge in edges] == [False, True, True, False]


def test_a_new_area_never_takes_the_place_of_another():
    known = {"Sam-place-1": HOME}
    assert name_for(NewArea(name="Sam-place", is_numbered=True, area=FARM), known) == "Sam-place-2"
    assert name_for(NewArea(name="Sam-place", is_numbered=True, area=HOME), known) == "Sam-place-1"
    with pytest.raises(Fault, match="already"):
        name_for(NewArea(name="sam-place-1", is_numbered=False, area=FARM), known)
