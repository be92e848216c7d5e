"""Houses and bases from words, and the short blueprints that a model can write."""

from itertools import product

import pytest

from minehive_coop.hive.building.laying_order import courses
from minehive_coop.hive.building.site_progress import SiteProgress
from minehive_game.buildings.cells import cells_of, materials
from minehive_game.buildings.design import Design
from minehive_game.buildings.footprint import doorways_of
from minehive_game.buildings.formats.words import parse_building, stands_on_ground, takes_any_wood
from minehive_game.buildings.validation import why_unlayable
from minehive_game.data import load
from minehive_game.spots import STEPS, beside, spot_of
from minehive_game.words.goals import BadGoal
from minehive_proto.world.block_states import AIR, BlockState

GAME = load("1.21.4")
HOUSES = [
    "a house",
    "a base",
    "a 5x8 stone brick house with a spruce roof and 2 doors",
    "a 20 by 18 house",
    "a 3x3x2 house",
]


def built(words):
    blueprint = parse_building(f"{words} at 0 0 0", None, GAME)
    assert why_unlayable(blueprint, GAME) == ""
    return blueprint, cells_of(blueprint)


def spread(cells, starts):
    """How many steps through open cells each is from the nearest start."""
    steps, queue = dict.fromkeys(starts, 0), list(starts)
    for spot in queue:
        for near in (beside(spot, side) for side in STEPS):
            if near not in steps and near in cells and cells[near].name in ("air", "torch", "wall_torch"):
                steps[near] = steps[spot] + 1
                queue.append(near)
    return steps


@pytest.mark.parametrize("words", HOUSES)
def test_a_house_is_closed_floored_and_lit_and_has_a_step_to_its_door(words):
    blueprint, cells = built(words)
    door = min(spot for spot, state in cells.items() if state.name.endswith("_door"))
    room = spread(cells, [beside(door, "south")])
    assert all(beside(spot, side) in cells for spot in room for side in STEPS), "it is open to the outside"
    assert min(y for _, y, _ in room) == 1
    light = spread(cells, [spot for spot in room if cells[spot].name.endswith("torch")])
    assert max(light[spot] for spot in room if spot[1] == 1) < 14
    assert (doorways_of(blueprint)[0].x, doorways_of(blueprint)[0].z) == (door[0], 0)


@pytest.mark.parametrize("words", HOUSES)
def test_a_house_needs_no_props(words):
    design = Design(built(words)[1])
    progress = SiteProgress(design, {spot: BlockState("dirt") if spot[1] < 0 else AIR for spot in design.to_read})
    laid = [cell for course in courses(progress, progress.unlaid, GAME) for cell in course]
    assert sorted(spot_of(cell.position) for cell in laid) == progress.unlaid
    assert all(cell.against for cell in laid)


def test_the_roof_rises_to_a_ridge_from_both_sides():
    _, cells = built("a house")
    tops = [max(y for x, y, z in cells if (x, z) == (0, row) and cells[x, y, z] != AIR) for row in range(9)]
    assert tops == [4, 5, 6, 7, 8, 7, 6, 5, 4]
    assert [cells[0, 5, z].properties["facing"] for z in (1, 7)] == ["south", "north"]


def test_a_base_is_furnished_and_has_a_watered_field():
    items = materials(built("a spruce base")[0], GAME)
    wanted = {"white_bed": 2, "chest": 2, "furnace": 2, "crafting_table": 1, "spruce_fence_gate": 1, "spruce_door": 1}
    assert (wanted | {"wheat_seeds": 24, "water_bucket": 1, "wooden_hoe": 1}).items() <= items.items()
    with pytest.raises(BadGoal, match="at least 7 by 6"):
        built("a 5x5 base")


def test_only_houses_get_a_foundation_and_only_unnamed_wood_gives_way():
    words = ["a house", "an oak house", "a platform at 0 90 0", "blueprint: set 0 0 0 stone"]
    assert [(stands_on_ground(each), takes_any_wood(each)) for each in words] == [
        (True, True),
        (True, False),
        (False, False),
        (True, False),
    ]


def test_a_short_blueprint_is_read_as_the_game_fills():
    text = (
        "Blueprint at 10 64 -3: fill 1 5 1 3 5 3 stone; /fill 3 6 3 1 7 1 minecraft:oak_planks walls\n"
        "set 2 6 1 oak_door[facing=south]; setblock ~1 ~7 ~2 glass"
    )
    blueprint = parse_building(text, None, GAME)
    cells = cells_of(blueprint)
    assert set(cells) == set(product(range(10, 13), range(64, 67), range(-3, 0)))
    assert materials(blueprint, GAME) == {"stone": 9, "oak_planks": 13, "oak_door": 1, "glass": 1}
    assert (cells[11, 65, -2], str(cells[11, 66, -3])) == (AIR, "oak_door[facing=south,half=upper]")


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ("set 0 0 0 stone; fill 0 0 0 stone", "Line 2 of the blueprint"),
        ("set 0 0 0 stoen", "stone"),
        ("set 0 0 0 oak_stairs[facing=up]", "cannot be 'up'"),
        ("fill 0 0 0 999999999 1 1 stone", "up to 256"),
        ("set 0 0 0 stone; set 255 255 255 stone", "524,288 cells"),
        ("set 0 0 0 air", "no blocks"),
    ],
)
def test_a_faulty_short_blueprint_is_refused_with_its_fix(lines, words):
    with pytest.raises(BadGoal, match=words):
        parse_building(f"blueprint at 0 0 0: {lines}", None, GAME)
