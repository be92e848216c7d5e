from minehive_coop.hive.building.leftovers import Leftovers
from minehive_coop.hive.building.spared_blocks import SparedBlocks
from minehive_game.buildings.cells import blueprint_of
from minehive_game.buildings.design import Design
from minehive_game.buildings.obstacles import SiteSurvey
from minehive_proto.hive.goals import Terms
from tests.support.houses import states

DESIGN = Design(states({(0, 0, 0): "bricks", (0, 1, 0): "bricks", (1, 0, 0): "air"}))


def look(sparing, blocks, built=(), ours=()):
    return sparing.progress(SiteSurvey(states(dict.fromkeys(DESIGN.cells, "air") | blocks), set(built), set(ours)))


def test_what_was_there_is_dug_out_and_what_comes_later_stays():
    sparing = SparedBlocks(DESIGN, [(0, 0, 0, "oak_planks")])
    first = look(sparing, {(0, 0, 0): "oak_planks", (1, 0, 0): "stone"}, built=[(0, 0, 0)])
    assert first.in_the_way == [(0, 0, 0), (1, 0, 0)]
    look(sparing, {})
    later = look(sparing, {(0, 0, 0): "oak_planks", (1, 0, 0): "stone", (0, 1, 0): "dirt"}, built=[(0, 0, 0)])
    assert later.in_the_way == [(0, 1, 0)]
    assert "put there during the work: the oak_planks at 0, 0, 0; the stone at 1, 0, 0." in sparing.account(later)


def test_the_swarms_own_table_is_cleared_away():
    progress = look(SparedBlocks(DESIGN, []), {(1, 0, 0): "crafting_table"}, ours=[(1, 0, 0)])
    assert progress.in_the_way == [(1, 0, 0)]


def test_a_full_chest_in_a_wall_keeps_its_lid_free_and_the_building_unfinished():
    sparing = SparedBlocks(DESIGN, [(0, 0, 0, "chest")])
    sparing.full.add((0, 0, 0))
    progress = look(sparing, {(0, 0, 0): "chest"}, built=[(0, 0, 0)])
    assert (progress.in_the_way, progress.unlaid, progress.standing.missing) == ([], [], {"bricks": 2})
    assert sparing.account(progress) == "Left standing, to keep its contents: the chest at 0, 0, 0."


def test_a_block_that_came_out_in_another_state_is_told_and_not_laid_again():
    sparing = SparedBlocks(Design(states({(0, 0, 0): "oak_stairs[facing=east]"})), [])
    look(sparing, {})
    progress = look(sparing, {(0, 0, 0): "oak_stairs[facing=west,half=top]"}, built=[(0, 0, 0)])
    assert (progress.in_the_way, progress.unlaid, progress.standing.missing) == ([], [], {"oak_stairs": 1})
    assert sparing.account(progress) == "Not in the state that the blueprint names: the oak_stairs at 0, 0, 0."


def test_only_litter_that_is_still_there_is_told():
    made = Leftovers(holes=[(5, -1, 0), (6, -1, 0)], scaffolds=[(2, 0, 0), (2, 1, 0)])
    left = made.still_there(
        states({(5, -1, 0): "air", (6, -1, 0): "dirt", (2, 0, 0): "dirt", (2, 1, 0): "air"}), DESIGN.blocks
    )
    assert left == Leftovers([(5, -1, 0)], [(2, 0, 0)])
    assert "hole at 5, -1, 0" in left.describe()


def test_a_building_that_was_stored_without_a_judgement_is_judged_where_it_is():
    terms = Terms.model_validate({"blueprint": blueprint_of([((0, 0, 0), (2, 2, 1), DESIGN.cells)])})
    assert (terms.has_site, terms.near, terms.force, terms.to_dig_out) == (True, None, False, None)
