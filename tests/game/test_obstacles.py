import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minehive_game.buildings.cells import cells_of
from minehive_game.buildings.footprint import box_of, doorsteps_of, moved_to
from minehive_game.buildings.formats.words import names_a_place, parse_building, without_force
from minehive_game.buildings.obstacles import SiteSurvey, against_changing, describe_harm, obstacles, surroundings
from minehive_game.data import load
from minehive_proto.basics import Position
from tests.support.houses import states

GAME = load("1.21.4")


def cells(words):
    return {spot: str(state) for spot, state in cells_of(parse_building(words, None, GAME)).items()}


HUT = cells("a cobblestone hut at 0 0 0")


def harm(wanted, built, natural=None):
    """On a meadow whose grass is at y = -1."""
    things = built | (natural or {})
    seen = {spot: things.get(spot, "grass_block" if spot[1] < 0 else "air") for spot in surroundings(wanted)}
    survey = SiteSurvey(states(seen), {spot for spot, name in built.items() if name != "air" and spot in seen})
    return describe_harm(obstacles(states(wanted), survey))


@pytest.mark.parametrize(
    ("built", "told"),
    [
        ({(2, 0, 2): "chest"}, "dig out the chest at 2, 0, 2"),
        ({(0, 0, 0): "oak_planks", (0, 0, 1): "oak_planks"}, "dig out 2 oak_planks from 0, 0, 0 on"),
        ({(2, 0, 2): "wheat", (2, -1, 2): "farmland"}, "dig out the wheat at 2, 0, 2"),
        ({(0, -1, 2): "farmland"}, "bury the farmland at 0, -1, 2"),
        ({(0, -1, 2): "chest"}, "bury the chest at 0, -1, 2"),
        ({(5, 0, 2): "oak_door", (5, 1, 2): "oak_door"}, "block the oak_door at 5, 0, 2"),
        ({(0, 0, 0): "cobblestone", (-1, 0, 0): "cobblestone"}, "join onto the cobblestone at -1, 0, 0"),
        ({(5, 0, 2): "oak_planks"}, ""),
        ({(x, -1, z): "oak_planks" for x in range(5) for z in range(5)}, ""),
    ],
)
def test_what_a_hut_would_do_to_things_on_and_around_its_site(built, told):
    assert harm(HUT, built) == told


def test_a_hill_is_dug_away_unless_it_carries_something():
    hill = dict.fromkeys(HUT, "dirt")
    assert harm(HUT, {}, hill) == ""
    assert harm(HUT, {(2, 4, 2): "torch"}, hill) == "undermine the torch at 2, 4, 2"


def test_a_block_that_faces_another_way_than_named_would_be_dug_out():
    stairs = {(0, 0, 0): "oak_stairs[facing=west,half=top]"}
    assert harm({(0, 0, 0): "oak_stairs[facing=east]"}, stairs) == "dig out the oak_stairs at 0, 0, 0"
    assert harm({(0, 0, 0): "oak_stairs[facing=west]"}, stairs) == ""


def test_a_wall_may_not_close_an_open_doorway():
    assert harm(cells("a stone wall at 0 0 -1"), HUT) == "block the doorway at 2, 0, 0"
    assert harm(cells("a stone wall at 0 0 -2"), HUT) == ""


def test_a_furnished_house_with_the_same_walls_is_no_half_built_hut():
    house = HUT | {(2, 0, 0): "oak_door", (2, 1, 0): "oak_door", (1, 0, 3): "chest"}
    assert harm(HUT, house) == "dig out the chest at 1, 0, 3; the oak_door at 2, 0, 0"


@settings(max_examples=30, derandomize=True, deadline=None, database=None)
@given(st.sets(st.sampled_from(sorted(HUT))))
def test_any_part_of_the_building_itself_is_no_obstacle(standing):
    assert harm(HUT, {spot: HUT[spot] for spot in standing}) == ""


def test_an_area_counts_only_where_a_block_has_to_change():
    hut, seen = states(HUT), states(dict.fromkeys(HUT, "air"))
    assert against_changing(hut, SiteSurvey(seen, barred={(2, 0, 2): "is in a keep-out area"})) == ""
    assert "0, 0, 0 is in a keep-out" in against_changing(
        hut, SiteSurvey(seen, barred={(0, 0, 0): "is in a keep-out area"})
    )


@pytest.mark.parametrize(
    "text", ["a hut at 1 2 3, force", "a hut at 1 2 3 --force", "Force a hut at 1 2 3", "a hut at 1 2 3 by force!"]
)
def test_the_word_that_forces(text):
    assert without_force(text) == "a hut at 1 2 3"
    assert names_a_place(text)


@pytest.mark.parametrize("text", ["a hut, here", "a reinforced hut", "a hut that is reinforced"])
def test_other_words_force_nothing(text):
    assert without_force(text) == text
    assert not names_a_place(text)


def test_doorsteps_move_with_their_hut():
    hut = moved_to(parse_building("a hut with 2 doors at 0 0 0", None, GAME), Position(x=10, y=64, z=20))
    assert str(box_of(hut).high) == "14, 67, 24"
    assert [str(step.low) for step in doorsteps_of(hut)] == ["12, 64, 18", "12, 64, 25"]
