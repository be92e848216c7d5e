import pytest

from minehive_gateway.areas import name_for
from minehive_proto.agents.areas import Area, NewArea
from minehive_proto.basics import Place
from minehive_proto.faults import Fault
from minehive_runtime.commands.areas import box_around, holding, read_radius_and_name
from minehive_runtime.order import Refusal

HOME = box_around(Place(x=-0.5, y=64, z=0.5), 2)
FARM = box_around(Place(x=50, y=64, z=0), 2)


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
    edges = [Place(x=x, y=40, z=0) for x in (-3.01, -3, 1.99, 2)]
    assert [bool(holding({"home": HOME}, edge, "protected")) for edge in edges] == [False, True, True, False]


def test_a_new_area_never_takes_the_place_of_another():
    known = {"Sam-place-1": HOME}
    assert name_for(NewArea(name="Sam-place", is_numbered=True, area=FARM), known) == "Sam-place-2"
    assert name_for(NewArea(name="Sam-place", is_numbered=True, area=HOME), known) == "Sam-place-1"
    with pytest.raises(Fault, match="already"):
        name_for(NewArea(name="sam-place-1", is_numbered=False, area=FARM), known)


def test_a_place_is_protected_in_the_dimension_of_whoever_stands_there():
    feet = Place(x=-0.5, y=64, z=0.5, dimension="the_nether")
    known = {"home": HOME, "hub": box_around(feet, 2)}
    assert holding(known, feet, "protected") == ["hub"]
    assert holding(known, Place(x=-0.5, y=64, z=0.5), "protected") == ["home"]
    assert str(known["hub"]).endswith("in the_nether")
    assert name_for(NewArea(name="hub", is_numbered=True, area=known["hub"]), {"home": HOME}) == "hub-1"


@pytest.mark.parametrize(
    ("kind", "dimension"),
    [("keep_out", None), ("protected", None), ("work", "overworld"), ("chests", "overworld"), ("shared", "overworld")],
)
def test_an_area_that_names_no_dimension_forbids_in_all_and_allows_in_the_overworld(kind, dimension):
    corner = {"x": 0, "y": 0, "z": 0}
    area = Area.model_validate({"kind": kind, "low": corner, "high": corner})
    assert Area.model_validate_json(area.model_dump_json()).dimension == dimension
    assert area.holds(Place(**corner))
    assert area.holds(Place(**corner, dimension="the_nether")) == (dimension is None)
    below = corner | {"dimension": "the_nether"}
    assert Area.model_validate({"kind": kind, "low": below, "high": below}).holds(Place(**below))
