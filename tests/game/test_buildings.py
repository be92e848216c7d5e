from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minehive_game.buildings.cells import cells_of, materials
from minehive_game.buildings.formats.minecollab import as_minecollab, read_minecollab
from minehive_game.buildings.formats.words import parse_building
from minehive_game.buildings.validation import check_blocks, why_unlayable
from minehive_game.data import load
from minehive_game.words.goals import BadGoal
from minehive_proto.basics import Position
from minehive_proto.world.blueprints import Blueprint, MineCollabBlueprint

GAME = load("1.21.4")
HERE = Position(x=0.5, y=64, z=0.5)


def blueprint(*levels, y=0):
    return MineCollabBlueprint(
        levels=[{"coordinates": (0, y + up, 0), "placement": rows} for up, rows in enumerate(levels)]
    )


def checked(given):
    return check_blocks(read_minecollab(given), GAME)


@pytest.mark.parametrize(
    ("words", "corner", "items"),
    [
        ("a 5 by 5 hut with a door, here", (-2, 64, 2), {"oak_planks": 71, "oak_door": 1}),
        ("\ufeff Build a FIVE by five  Hut with a door!\r\n", (-2, 64, 2), {"oak_planks": 71, "oak_door": 1}),
        ("build a 7x4 cobblestone hut with windows at 10 64 -3", (10, 64, -3), {"cobblestone": 74}),
        ("a 3x3 hut of dirt with an oak roof at x=1, y=2, z=3", (1, 2, 3), {"dirt": 22, "oak_planks": 9}),
        ("a stone brick tower 4 high with glass windows", (-1, 64, 2), {"stone_bricks": 36, "glass": 3}),
        ("a wall 10 blocks long and 2 high", (-5, 64, 2), {"cobblestone": 20}),
        ("build a cobblestone wall", (-2, 64, 2), {"cobblestone": 15}),
        ("a wall 10 long 2 wide", (-5, 64, 2), {"cobblestone": 60}),
        ("a wall 10 wide 2 thick", (-5, 64, 2), {"cobblestone": 60}),
        ("a 10x3 wall 2 wide with a door", (-5, 64, 2), {"cobblestone": 56, "oak_door": 1}),
        ("a floor 7 long 3 deep", (-3, 64, 2), {"oak_planks": 21}),
        ("a floor 7 long 3 wide 2 deep", (-1, 64, 2), {"oak_planks": 42}),
        ("a hut at x=10 z=-3 y=64", (10, 64, -3), {"oak_planks": 71}),
        ("a hut at 10.5 / 64.0 / -3.2", (10, 64, -4), {"oak_planks": 71}),
        ("a hut with 2 doors", (-2, 64, 2), {"oak_planks": 69, "oak_door": 2}),
        ("a hut with a glass window", (-2, 64, 2), {"oak_planks": 70, "glass": 1}),
        ("a hut with two glass windows and no doors", (-2, 64, 2), {"oak_planks": 69, "glass": 2}),
        ("a 4 by 2 wall", (-2, 64, 2), {"cobblestone": 8}),
        ("a 3 x 6 wooden platform at (5, 70, 5)", (5, 70, 5), {"oak_planks": 18}),
    ],
)
def test_words_become_a_blueprint(words, corner, items):
    made = parse_building(words, HERE, GAME)
    assert (made.regions[0].corner, materials(made, GAME)) == (corner, items)


def test_a_hut_stands_beside_the_speaker_with_its_door_towards_them():
    cells = cells_of(parse_building("a hut with a door, here", HERE, GAME))
    assert (0, 64, 0) not in cells
    assert [cells[0, y, 2].name for y in (64, 65, 66)] == ["oak_door", "oak_door", "oak_planks"]


@pytest.mark.parametrize("words", ["3 stone_pickaxe", "6 cobblestone wall", "wood for a house", "something to eat", ""])
def test_other_words_are_no_building(words):
    assert parse_building(words, HERE, GAME) is None


@pytest.mark.parametrize(
    ("words", "fix"),
    [
        ("a 5x5 hut", "Say where"),
        ("a 5x5 cobbleston hut at 0 0 0", "Did you mean cobblestone"),
        ("a 99999999 by 5 floor at 0 0 0", "up to 256 blocks"),
        ("a 256x256x4 floor at 0 0 0", "250,000 blocks"),
        ("a 2x5 hut at 0 0 0", "at least 3 by 3"),
        ("a 5x5 hut at 0 318 0", "outside the world"),
        ("a 5x5 hut at 10 20", "three numbers"),
        ("a hut at x=1 y=2 y=3", "y twice"),
        ("a hut 3 high 4 tall", "once each"),
        ("a 5x5 hut 7 wide", "once each"),
        ("a hut 2 thick", "1 block thick"),
        ("a hut with 3 doors", "How many doors"),
        ("a hut with doors", "How many doors"),
        ("a wall with 2 doors", "How many doors"),
        ("a hut with an oak door and a spruce door", "named twice"),
        ("a hut with 9 windows", "room for 3 windows"),
        ("a hut with a 3x3 window", "take no size"),
        ("a 5x5 hut with a moat at 0 0 0", "give a blueprint"),
    ],
)
def test_a_refusal_names_the_fix(words, fix):
    with pytest.raises(BadGoal, match=fix):
        parse_building(words, None, GAME)


WORDS = (
    "a build 0 3 7 70 -2 1.5 x by hut wall floor tower with no door windows roof and glass dirt water at here high ,"
)


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=3), max_size=10))
def test_any_words_give_a_sound_blueprint_or_none_or_a_refusal(words):
    made = None
    with suppress(BadGoal):
        made = parse_building(" ".join(words), HERE, GAME)
    assert made is None or check_blocks(made, GAME) == made


def test_names_are_tidied_and_two_cells_of_a_door_or_bed_are_one_item():
    lower = [[" Minecraft:Oak_Door", "red_bed", "red_bed", "ladder[facing=north]"]]
    tidy = checked(blueprint(lower, [["oak door", "cave_air", "", "wall_torch"]]))
    assert [level.placement for level in as_minecollab(tidy).levels] == [
        [["oak_door", "red_bed", "red_bed", "ladder[facing=north]"]],
        [["oak_door", "air", "air", "wall_torch"]],
    ]
    assert materials(tidy, GAME) == {"oak_door": 1, "red_bed": 1, "ladder": 1, "torch": 1}


@pytest.mark.parametrize(
    ("faulty", "fix"),
    [
        (blueprint([["stoen"]]), "Did you mean stone"),
        (blueprint([["lava"]]), "cannot build with lava"),
        (blueprint([["oak_log[axis=w]"]]), "Use y, x or z"),
        (blueprint([["oak_log[axis"]]), "no block state"),
        (blueprint([[]]), "no cells"),
        (blueprint([["air"] * 257]), "up to 256 blocks"),
        (blueprint([["stone"]], y=-65), "outside the world"),
        (MineCollabBlueprint(levels=blueprint([["stone"]]).levels * 2), "same cell"),
    ],
)
def test_a_faulty_blueprint_is_refused(faulty, fix):
    with pytest.raises(BadGoal, match=fix):
        checked(faulty)


rows = st.lists(st.lists(st.sampled_from(["air", "stone", "oak_log[axis=x]", "oak_log"]), max_size=5), max_size=5)


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.lists(rows, max_size=3))
def test_a_blueprint_is_kept_as_it_was_given(levels):
    sent = blueprint(*levels, [["stone"]])
    kept = Blueprint.model_validate_json(read_minecollab(sent).model_dump_json())
    assert as_minecollab(kept) == sent
    assert len(kept.palette) == len(set(kept.palette))


@pytest.mark.parametrize(
    ("row", "fix"),
    [
        ("oak_stairs[facing=east,half=top,shape=outer_left,waterlogged=false] oak_fence[west=true]", ""),
        ("oak_door[facing=east,half=lower,open=false] campfire[lit=true] stone ladder[facing=east]", ""),
        ("oak_slab[type=double] oak_trapdoor[open=true] oak_door[hinge=left] anvil[facing=north]", ""),
        ("cake[bites=2]", "cannot set its bites yet"),
        ("oak_stairs[waterlogged=true]", "would run out"),
        ("oak_sign[rotation=3] iron_trapdoor[open=true] bell[attachment=floor,facing=east]", ""),
        ("air ladder[facing=east] stone", "put a block at 0, 0, 0"),
        ("red_bed[facing=north] red_bed[facing=north]", "its other half"),
    ],
)
def test_a_state_that_cannot_be_laid_is_told_beforehand(row, fix):
    told = why_unlayable(checked(blueprint([row.split()])), GAME)
    assert fix in told if fix else told == ""


def test_powder_snow_holds_nothing():
    drawn = read_minecollab(blueprint([["powder_snow", "ladder[facing=east]"]]))
    assert "nothing holds it" in why_unlayable(drawn, GAME)
