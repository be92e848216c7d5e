"""Draws from chests, stand-ins, foundations, sections, the last touches, and files by name."""

from collections import Counter
from itertools import product
from types import SimpleNamespace

import pytest

from minehive_coop.hive.building import substitutes
from minehive_coop.hive.building.chest_draws import draws, levels_of, supplied_levels
from minehive_coop.hive.building.finishing_work import FinishingWork
from minehive_coop.hive.building.site_chests import take_steps
from minehive_coop.hive.building.site_progress import SiteProgress
from minehive_coop.hive.building.work_split import patches
from minehive_coop.hive.intake.schematic_folder import with_file_read
from minehive_game.buildings.cells import blocks_of, blueprint_in_one_piece, cells_of, changed, extended
from minehive_game.buildings.design import Design
from minehive_game.buildings.finishing import roughed
from minehive_game.buildings.footing import footing
from minehive_game.buildings.sections import design_of, sections_of
from minehive_game.data import INVENTORY_SLOTS, load
from minehive_game.spots import spot_of
from minehive_planner.availability import hard_to_get
from minehive_proto.basics import Position
from minehive_proto.faults import Fault
from minehive_proto.hive.goals import AskedGoal, NewGoal
from minehive_proto.skills.building import Lay
from minehive_proto.skills.chests import Take
from minehive_proto.world.blueprints import Cell
from minehive_proto.world.surroundings import Deposit, Surroundings
from tests.support.houses import states

GAME = load("1.21.4")
HERE, THERE = Position(x=0, y=0, z=0), Position(x=5, y=0, z=0)
NOTHING = {"Ada": {}, "Bob": {}}


def in_levels(cells):
    design = Design(states(cells))
    return levels_of(design, [spot for spot in cells if spot[1] == 0], list(cells), cells)


def taken(takes):
    return {bot: sum((Counter(take.items) for take in own), Counter()) for bot, own in takes.items()}


def test_each_builder_takes_what_its_own_patch_is_made_of():
    levels = in_levels({(x, y, 0): "stone" if x < 8 else "glass" for x, y in product(range(16), range(3))})
    stocks = {"Ada": {"stone": 4}, "Bob": {}}
    takes = draws(levels, stocks, stocks, {HERE: {"stone": 10, "glass": 64}, THERE: {"stone": 64}}, GAME)
    assert taken(takes) == {"Ada": {"stone": 20}, "Bob": {"glass": 24}}
    assert [take.items for take in takes["Ada"]] == [{"stone": 10}, {"stone": 10}]
    assert len(supplied_levels(levels, {"stone": 24, "glass": 23})) == 2


@pytest.mark.parametrize(("side", "height"), [(30, 12), (80, 1)])
def test_nobody_takes_more_than_fits(side, height):
    levels = in_levels(dict.fromkeys(product(range(side), range(height), range(side)), "stone"))
    for items in taken(draws(levels, NOTHING, NOTHING, {HERE: {"stone": 20_000}}, GAME)).values():
        assert INVENTORY_SLOTS / 2 < GAME.slots(items) < INVENTORY_SLOTS


def test_one_bot_at_a_time_is_at_a_chest():
    view = SimpleNamespace(position=HERE)
    takes = [Take(chest=place, items={"stone": 1}) for place in (HERE, THERE)]
    steps = take_steps({"Ada": takes, "Bob": takes[:1]}, {"Ada": view, "Bob": view})
    assert [(step.bot, step.work.chest, step.after) for step in steps] == [
        ("Ada", HERE, []),
        ("Bob", HERE, [1]),
        ("Ada", THERE, [1]),
    ]


def test_a_step_that_has_ended_reads_the_same_without_its_cells():
    site = Design(states({(0, 0, 0): "stone"})).site
    for item in ("stone", None):
        work = Lay(cells=[Cell(position=HERE, block=item or "air", item=item)] * 3, site=site)
        brief = Lay.model_validate_json(work.summed_up().model_dump_json())
        assert (brief.describe(), brief.spends, brief.cells) == (work.describe(), work.spends, [])


def test_patches_are_compact():
    for patch in patches(list(product(range(16), [0], range(16))), list("abcd"), lambda spot: spot).values():
        assert (len({x for x, _, _ in patch}), len({z for _, _, z in patch})) == (8, 8)


def test_what_is_hard_to_get_is_told_with_its_reason():
    hard = hard_to_get(["grass_block", "blackstone", "dark_prismarine", "green_concrete", "lantern"], GAME)
    assert list(hard) == ["grass_block", "blackstone", "dark_prismarine"]
    assert ("Silk Touch" in hard["grass_block"], "Nether" in hard["blackstone"]) == (True, True)


def test_a_stand_in_has_the_same_shape_and_comes_from_the_land_in_sight():
    seen = [Deposit(block=block, count=64, position=HERE, cover=0) for block in ("birch_log", "dirt", "poppy")]
    blocks = ["warped_stairs", "crimson_stem", "grass_block", "blue_orchid", "quartz_slab", "soul_wall_torch", "bell"]
    assert substitutes.chosen(blocks, ["birch_slab"], Surroundings(deposits=seen, tables=[]), GAME, "overworld") == {
        "warped_stairs": "birch_stairs",
        "crimson_stem": "birch_log",
        "grass_block": "dirt",
        "blue_orchid": "poppy",
        "quartz_slab": "stone_slab",
        "soul_wall_torch": "wall_torch",
    }


def test_a_foundation_goes_down_to_the_ground_unless_the_building_hangs():
    floor = states({(x, 5, z): "oak_planks" for x, z in product(range(3), repeat=2)})
    slope = states({(x, 4 - x, z): "grass_block" for x, z in product(range(3), repeat=2)} | {(2, 4, 0): "oak_leaves"})
    added = footing(floor, slope, GAME)
    assert set(added) == {(1, 4, 0), (1, 4, 2), *product([2], (3, 4), range(3))}
    assert cells_of(extended(blueprint_in_one_piece(floor), added)) == floor | added
    assert footing(floor, {spot: state for spot, state in slope.items() if spot[0]}, GAME) == {}


def test_sections_cover_a_large_building_once_and_keep_a_bed_whole():
    bed = {(63, 1, 0): "red_bed[facing=east,part=foot]", (64, 1, 0): "red_bed[facing=east,part=head]"}
    cells = states(dict.fromkeys(product(range(128), [0], range(70)), "stone") | bed)
    blueprint = blueprint_in_one_piece(cells)
    designs = [design_of(blueprint, section) for section in sections_of(blueprint)]
    assert (len(designs), designs[0].halves) == (4, {(63, 1, 0): (64, 1, 0)})
    assert sorted(spot for design in designs for spot in design.cells) == sorted(cells)
    assert blocks_of(changed(blueprint, glass := states({(127, 0, 69): "glass"}))) == cells | glass


def test_water_comes_first_and_only_where_it_cannot_run_out():
    rim = dict.fromkeys([(0, 0, 1), (1, 0, 0), (1, 0, 2)], "stone")
    cells = states(rim | {(1, 0, 1): "water", (2, 0, 1): "farmland", (2, 1, 1): "wheat"})
    work = FinishingWork(cells)
    rough, ground = roughed(cells, work.touches), states({(1, -1, 1): "stone"})

    def next_for(seen):
        progress = SiteProgress(Design(rough), work.as_rough(seen))
        assert not progress.wrong
        return [(spot_of(cell.position), cell.item) for cell in work.next_cells(set(work.open), progress, GAME)]

    assert next_for(rough | ground) == [((1, 0, 1), "water_bucket")]
    assert next_for(rough) == [((2, 0, 1), "wooden_hoe")]
    assert next_for(cells | ground | {(2, 1, 1): rough[2, 1, 1]}) == [((2, 1, 1), "wheat_seeds")]
    assert next_for(cells | ground) == []


def test_a_schematic_is_asked_for_by_name(tmp_path):
    folder = tmp_path / "schematics"
    folder.mkdir()
    (folder / "Green_Cottage.schem").write_bytes(b"inside")
    (tmp_path / "other.schem").write_bytes(b"outside")

    def read(text, **asked):
        return with_file_read(AskedGoal(goal=NewGoal(text=text), **asked), folder).goal

    goal = read("build the green cottage at 10 64 -3, rotated 90, with stand-ins, force", is_typed=True)
    assert (goal.schematic, goal.text, goal.corner) == (b"inside", None, Position(x=10, y=64, z=-3))
    assert (goal.rotate, goal.stand_ins, goal.force) == (90, True, True)
    assert read("green_cottage.schem").schematic == b"inside"
    assert read("build a hut").text == "build a hut"
    with pytest.raises(Fault, match=r"There are: Green_Cottage\.schem"):
        read("build ../other.schem")
    with pytest.raises(Fault, match="Only a person"):
        read("build green cottage, force")
