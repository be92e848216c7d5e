"""What `minehive goal` makes of its arguments and files, and how it shows progress."""

import json

import pytest
from rich.console import Console

from minehive._errors import BadInput
from minehive._inputs.blueprint_file import read_blueprint
from minehive._inputs.building_options import BuildingOptions
from minehive._parsing.coordinates import regrouped
from minehive._remote.answers import Goal
from minehive._remote.progress import _table
from minehive_game.buildings.footprint import moved_to
from minehive_game.buildings.formats.minecollab import as_minecollab
from minehive_proto.basics import Position
from minehive_proto.hive.goals import CALLED_OFF, NewGoal
from tests.support.schematic_files import sponge_3

LEVELS = [
    {"level": 0, "coordinates": [5, -60, 5], "placement": [["stone", "air"]]},
    {"level": 1, "coordinates": [6, -59, 5], "placement": [["dirt"]]},
]
TASK = {"type": "construction", "blueprint": {"materials": {"stone": 1}, "levels": LEVELS}}


def read(path):
    return read_blueprint(path.read_bytes(), path, None)


def saved(tmp_path, content):
    path = tmp_path / "plan.json"
    path.write_bytes(json.dumps(content, indent=1).replace("\n", "\r\n").encode("utf-8-sig"))
    return path


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("--chest -1 -60 2 64 bread", ["--chest", " -1 -60 2", "64", "bread"]),
        ("--chest 1, -60, -2 --keep", ["--chest", "1, -60, -2", "--keep"]),
        ("--chest -1,-60,2 64 bread", ["--chest", " -1,-60,2", "64", "bread"]),
        ("a hut at 1 -60 2", ["a", "hut", "at", "1", " -60", "2"]),
    ],
)
def test_coordinates_need_no_quotes(typed, meant):
    assert regrouped(typed.split()) == meant


@pytest.mark.parametrize("content", [{"Levels": LEVELS}, TASK, {"hut": TASK, "soup": {"type": "cooking"}}])
def test_a_blueprint_is_read_bare_or_from_a_task(tmp_path, content):
    moved = moved_to(read(saved(tmp_path, content)), Position(x=-0.5, y=64, z=0))
    assert [(level.coordinates, level.placement) for level in as_minecollab(moved).levels] == [
        ((-1, 64, 0), [["stone", "air"]]),
        ((0, 65, 0), [["dirt"]]),
    ]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ({"hut": TASK, "shed": TASK}, "--id, such as: hut, shed"),
        ([], "no blueprint"),
        ({"levels": [{"coordinates": [1, 2], "placement": []}]}, "levels.0.coordinates"),
    ],
)
def test_a_file_without_one_clear_blueprint_gets_the_fix(tmp_path, content, words):
    with pytest.raises(BadInput, match=words):
        read(saved(tmp_path, content))


def test_a_schematic_is_known_by_its_content_and_sent_with_its_options(tmp_path):
    (path := tmp_path / "house.json").write_bytes(content := sponge_3([[["stone"]]]))
    goal = NewGoal(**BuildingOptions(path, None, " -1, 64 2", -90, [" Oak = spruce"]).fields())
    assert (goal.schematic, goal.corner) == (content, Position(x=-1, y=64, z=2))
    assert (goal.rotate, goal.replace) == (270, {"oak": "spruce"})


@pytest.mark.parametrize(
    ("degrees", "swaps", "words"), [(45, [], "90, 180 or 270"), (0, ["oak"], "OLD=NEW"), (0, ["a=b", "A=c"], "twice")]
)
def test_a_slip_in_a_blueprint_s_options_gets_the_fix(tmp_path, degrees, swaps, words):
    with pytest.raises(BadInput, match=words):
        BuildingOptions(saved(tmp_path, TASK), None, None, degrees, swaps).fields()


def test_the_table_keeps_one_line_a_bot_however_many_plans_there_were():
    endings = [("done", ""), ("interrupted", CALLED_OFF)] * 200 + [("running", "")] + [("waiting", "")] * 50
    steps = [
        {"id": str(n), "bot": "Ada", "kind": "lay", "text": f"step {n}", "status": status, "reason": why, "data": {}}
        for n, (status, why) in enumerate(endings)
    ]
    counts = {"items": {"dirt": 9}, "achieved": {"dirt": 4}, "seconds": 1, "model_calls": 0, "tokens": 0}
    plan = {"revision": 201, "steps": steps}
    goal = Goal(id="1", status="running", reason="", agents=["Ada", "Bob"], holder=None, plan=plan, **counts)
    console = Console(width=80)
    with console.capture() as shown:
        console.print(_table(goal, 60))
    summary, ada, bob = shown.get().splitlines()
    assert "plan 201: 200 of 251 steps, 4 of 9 items" in summary
    assert ("step 400 ..." in ada, bob.strip()) == (True, "Bob")
