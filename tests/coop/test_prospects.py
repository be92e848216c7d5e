"""Where scouts go once the land is charted."""

from itertools import product

import pytest

from minehive_coop.hive.knowledge.entries import across
from minehive_coop.hive.knowledge.exploring import explorations
from minehive_coop.hive.knowledge.prospects import Prospects
from minehive_game.biomes import habitat_of
from minehive_game.data import load
from minehive_planner.problem import Impossible
from minehive_proto.world.surroundings import Region
from tests.coop.test_scouting import NOTHING, ROCK, at, record, team


def chart(reach, biome=lambda x, z: "plains", height=lambda x, z: 70):
    middles = product(range(16 - reach, reach, 32), repeat=2)
    return [Region(position=at(x, z, height(x, z)), biome=biome(x, z), blocks=["stone"]) for x, z in middles]


def trips(regions, *blocks, animals=(), bots=1, past=(), covered=(), known=NOTHING):
    lack = Impossible(missing={}, reason="", blocks=list(blocks), animals=list(animals))
    return explorations(lack, known, team(bots), past, covered, "overworld", Prospects(regions, blocks, animals))


def test_a_scout_goes_back_to_what_an_earlier_goal_saw_far_away_but_only_once():
    regions = [*chart(64), Region(position=at(720, -240), biome="desert", blocks=["cactus"])]
    (step,) = trips(regions, "cactus", covered=[at(720, -240)])
    assert across(step.work.toward, at(720, -240)) == 0
    (again,) = trips(regions, "cactus", past=[record(step, position=dict(at(718, -238)))])
    assert across(again.work.toward, at(0, 0)) < 200


def test_what_a_near_survey_has_passed_over_is_no_lead_and_nor_is_a_wreck():
    house, wreck = (
        Region(position=at(x, 16), biome=biome, blocks=["oak_log"]) for x, biome in ((112, "plains"), (-112, "ocean"))
    )
    assert trips([house], "oak_log")[0].work.toward.x == 112
    assert abs(trips([house, wreck], "oak_log", covered=[at(112, 16)])[0].work.toward.x) < 100


def test_nobody_walks_to_land_that_is_known_to_lack_the_block_but_animals_may_be_anywhere():
    assert min(across(step.work.toward, at(0, 0)) for step in trips(chart(192), "cactus", bots=4)) > 160
    assert max(across(step.work.toward, at(0, 0)) for step in trips(chart(192), animals=["cow"], bots=4)) < 120


@pytest.mark.parametrize("side", [-1, 1])
@pytest.mark.parametrize(
    ("block", "there", "elsewhere"),
    [("cactus", "desert", "taiga"), ("cactus", "savanna", "taiga"), ("birch_log", "desert", "ocean")],
)
def test_the_search_heads_for_the_biome_or_its_neighbours_and_away_from_the_sea(side, block, there, elsewhere):
    regions = chart(96, lambda x, z: there if side * x > 0 else elsewhere)
    first, second = (side * step.work.toward.x for step in trips(regions, block, bots=2))
    assert first > 30 and second > -30


@pytest.mark.parametrize("side", [-1, 1])
def test_emerald_is_looked_for_uphill_since_no_tunnel_would_find_it(side):
    (step,) = trips(chart(96, height=lambda x, z: 80 + side * z / 3), "emerald_ore", known=ROCK)
    assert side * step.work.toward.z > 60


def test_scouts_share_the_leads_out():
    regions = [Region(position=at(x, 16), biome="desert", blocks=["cactus"]) for x in (208, 240, -240)]
    assert [step.work.toward.x for step in trips(regions, "cactus", bots=2)] == [208, -240]


def test_every_tree_has_its_biomes():
    assert all(habitat_of(block) for block in load("1.21.4").natural if block.endswith(("_log", "_stem")))
