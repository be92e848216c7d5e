"""The cooking world, the judges and the intervals, with a world and no swarm."""

import itertools
import re
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minehive._servers.rcon import Rcon, RconLogin
from minehive._tasks import kitchen, summary
from minehive._tasks.console import Console
from minehive._tasks.intervals import student, wilson
from minehive._tasks.judges import BuildingJudge
from minehive._tasks.task import Trial
from minehive_proto.basics import Address
from minehive_proto.world.blueprints import Level, MineCollabBlueprint
from tests.cli.user import free_ports

KITCHEN = {
    **dict.fromkeys(["wheat[age=7]", "beetroots[age=3]", "potatoes[age=7]", "carrots[age=7]", "pumpkin"], 36),
    "red_mushroom": 10,
    "brown_mushroom": 10,
    "mycelium": 20,
    "sugar_cane": 8,
    "water": 2,
    **dict.fromkeys(["crafting_table", "furnace", "smoker"], 1),
}


def test_a_kitchen_has_what_minecollab_s_has_and_a_building_is_scored_by_name(user):
    port, rcon_port = free_ports(2)
    world = user.start("world", "--flat", "--port", port, "--rcon-port", rcon_port, MINEHIVE_RCON_PASSWORD="secret")
    world.wait_for("RCON")
    with closing(Rcon(RconLogin(Address(host="127.0.0.1", port=rcon_port), "secret"))) as rcon:
        check_kitchen(Console(rcon))
        check_building(Console(rcon))


def check_kitchen(console):
    for seed in ("an earlier trial", "this trial"):
        kitchen.build(console, (0, -60, 0), seed)
    [house] = [plot for plot in kitchen.layout("this trial") if plot.use == "house"]
    for east in (5, 6):
        fuel = console.run(f"data get block {house.west + east} -60 {house.south - 1} Items")
        assert re.search(r"count: 64", fuel)
        assert "minecraft:coal" in fuel
    for animal in kitchen.ANIMALS:  # the earlier ones lie dead, since no time passes without a player
        assert console.run(f"execute if entity @e[type={animal}]").endswith("ount: 8")
    for block, count in KITCHEN.items():
        assert f" {count} " in console.run(f"fill -25 -61 -25 25 -60 25 stone replace {block}"), block


def check_building(console):
    level = Level(coordinates=(100, -60, 0), placement=[["stone", "torch", "air"], ["oak_stairs", "glass", "air"]])
    judge = BuildingJudge(console, MineCollabBlueprint(levels=[level]))
    for command, score, success in [
        ("setblock 100 -60 0 stone", 25, False),
        ("setblock 100 -60 1 oak_stairs[facing=east]", 50, False),
        ("setblock 101 -60 1 dirt", 50, False),
        ("setblock 102 -60 1 dirt", 40, False),
        ("setblock 101 -60 1 glass", 60, False),
        ("setblock 101 -60 0 wall_torch[facing=east]", 60, False),
        ("setblock 102 -60 1 air", 75, True),
        ("setblock 101 -60 0 torch", 100, True),
    ]:
        console.expect(command, "Changed")
        verdict = judge.verdict()
        assert (verdict.score, verdict.success, judge.is_met()) == (score, success, success), command


@settings(derandomize=True, deadline=None, max_examples=30, database=None)
@given(st.text(st.characters(codec="ascii")))
def test_a_seed_gives_one_layout_in_which_nothing_overlaps(seed):
    plots = kitchen.layout(seed)
    assert plots == kitchen.layout(seed) != kitchen.layout(f"{seed}2")
    cells = [
        cell
        for plot in plots
        for cell in itertools.product(range(plot.west, plot.east + 1), range(plot.north, plot.south + 1))
    ]
    assert len(cells) == len(set(cells))
    assert all(4 < max(abs(x), abs(z)) <= 25 for x, z in cells)


@pytest.mark.parametrize(
    ("successes", "trials", "interval"), [(0, 10, (0, 0.2775)), (8, 10, (0.4902, 0.9433)), (45, 45, (0.9213, 1))]
)
def test_wilson_s_interval(successes, trials, interval):
    assert wilson(successes, trials) == pytest.approx(interval, abs=1e-4)


@pytest.mark.parametrize(("pairs", "t"), [(1, 12.706), (2, 3.182), (5, 2.262), (500, 1.962)])
def test_student_s_interval_has_the_tabulated_t(pairs, t):
    low, high = student([49, 51] * pairs, 100)
    assert (50 - low, high - 50) == pytest.approx([t / (2 * pairs - 1) ** 0.5] * 2, rel=1e-3)


def test_the_table_keeps_the_scales_of_scores_apart():
    soups = [Trial(name, True, "", score=1, type="cooking") for name in ("soup", "stew")]
    huts = [Trial("hut", score == 100, "", score=score, type="construction") for score in (100, 98, 96)]
    rows = {row[0]: row[1:5] for row in summary.rows([*soups, *huts])}
    assert rows == {
        "soup": ["1/1", "-", "1.00", "-"],
        "stew": ["1/1", "-", "1.00", "-"],
        "hut": ["1/3", "6% to 79%", "98.00", "93.0 to 100.0"],
        "All cooking": ["2/2", "34% to 100%", "1.00", "-"],
    }
