"""`minehive grid`, and what its exports hold."""

import csv
import hashlib
import json
import signal
from datetime import UTC, datetime, timedelta
from pathlib import Path
from xml.etree import ElementTree

import pytest

from minehive._errors import BadInput
from minehive._export.source import of_checkout
from minehive._export.trial_times import TrialTimes
from minehive._grid.cells import GridCell, cells_of
from minehive._grid.journal import journal_in
from minehive._grid.plot import plot
from minehive._grid.table import rows_of
from minehive._parsing.arguments import TaskMode
from minehive._tasks.task import Trial
from tests.cli.user import lines_of
from tests.support.scripted_model import scripted_model

HIVE, ALONE = TaskMode
PLAN = {"task_sha256": "a", "seed": 1, "setup_sha256": "b"}
PLANKS = {"type": "techtree", "target": "oak_planks", "initial_inventory": {"0": {"oak_log": 1}}}


def trial(number=1, *, success=True, score=1, kind="techtree"):
    return Trial("task", success, "", seconds=number, score=score, type=kind, trial=number, mode="hive")


def test_the_hive_is_played_once_for_all_models():
    assert list(map(str, cells_of([HIVE, ALONE], ["a/x", "b"], [1, 5]))) == [
        "hive, level 1",
        "hive, level 5",
        *(f"individual, {model}, level {level}" for model in ("a/x", "b") for level in (1, 5)),
    ]


def test_a_journal_drops_a_torn_line_and_keeps_out_other_experiments(tmp_path):
    cell = GridCell(HIVE, None, 2)
    with journal_in(tmp_path, PLAN) as journal:
        journal.add(cell, trial(), journal.new_export(cell))
        with pytest.raises(BadInput, match="Another"), journal_in(tmp_path, PLAN):
            pass
    with (tmp_path / "results.jsonl").open("a") as file:
        file.write('{"id": "task", "succ')
    with journal_in(tmp_path, PLAN) as journal:
        assert journal.played == {cell: [trial()]}
        journal.add(cell, trial(2), journal.new_export(cell))
    assert [line["trial"] for line in lines_of(tmp_path / "results.jsonl")] == [1, 2]
    for change, told in (({"task_sha256": "c"}, "task file"), ({"seed": 2}, "--seed")):
        with pytest.raises(BadInput, match=told), journal_in(tmp_path, PLAN | change):
            pass
    (tmp_path / "grid.json").unlink()
    with pytest.raises(BadInput, match="holds no grid"), journal_in(tmp_path, PLAN):
        pass


def test_the_table_and_the_plot_give_the_same_intervals():
    crafts = [trial(number, success=number <= 8) for number in range(1, 11)]
    houses = [trial(n, success=False, score=score, kind="construction") for n, score in enumerate((40, 50, 60), 1)]
    rows = rows_of({GridCell(ALONE, "<a&b>", None): crafts + houses})
    crafting, building = (row.for_programs() for row in rows)
    assert [crafting[name] for name in ("solved", "solved_low", "solved_high")] == [0.8, 0.4902, 0.9433]
    assert [building[name] for name in ("score", "score_low", "score_high")] == pytest.approx([50, 25.2, 74.8], abs=0.1)

    svg = ElementTree.fromstring(plot(rows))
    lines = svg.findall("{*}line")
    left, right = (float(lines[index].get("x1")) for index in (0, 4))
    drawn = [(float(x) - left) / (right - left) for x in (lines[5].get("x1"), lines[5].get("x2"))]
    assert drawn == pytest.approx([0.49, 0.943], abs=0.002)
    assert len(svg.findall("{*}circle")) == 3
    assert "individual, <a&b>" in svg.itertext()


def test_what_comes_late_counts_for_its_own_trial():
    times, start = TrialTimes(), datetime(2026, 1, 1, tzinfo=UTC)
    assert times.at(start) == {}
    times.begin("a", 1, start)
    times.begin("b", 1, start + timedelta(seconds=10))
    assert [times.at(start + timedelta(seconds=after))["task"] for after in (-1, 9.9, 10, 99)] == [*"aabb"]


def test_more_repeats_play_only_the_new_trials(user):
    (user.folder / "tasks.json").write_text(json.dumps({"other": {"type": "unheard_of", "agent_count": 1}}))
    for repeat in (1, 3):
        done = user.run("grid", "--task", "tasks.json", "--out", "grid", "--repeat", repeat, "--seed", 5)
    assert "2 of 3 trials to play" in done.stderr
    assert [(line["trial"], line["seed"]) for line in lines_of(user.folder / "grid/results.jsonl")] == [
        (1, 5),
        (2, 6),
        (3, 7),
    ]


@pytest.mark.timeout(600)
@pytest.mark.long
def test_a_grid_goes_on_after_ctrl_c_and_records_what_each_trial_did(user):
    tasks = json.dumps({"planks": PLANKS})
    (user.folder / "tasks.json").write_text(tasks)
    command = ["grid", "--task", "tasks.json", "--out", "grid", "--model", "vllm/script", "--level", 2]
    with scripted_model() as model:
        model.replies = ['!craftRecipe("oak_planks", 1)'] * 500
        settings = {"HOSTED_VLLM_API_BASE": model.spec["url"], "COOP_LEVEL": 4}
        first = user.start(*command, **settings)
        first.wait_for("individual, vllm/script, level 2: 1 of 1")
        first.process.send_signal(signal.SIGINT)
        assert first.process.wait() == 130
        assert "Trials still to play: 1" in first.output
        done = user.run(*command, **settings)
    assert done.returncode == 0, done.stderr
    assert "hive, level 2: 0 of 1" in done.stderr

    folder = user.folder / "grid"
    hive, alone = lines_of(folder / "results.jsonl")
    assert (hive["mode"], hive["model_calls"], hive["coop_levels"]) == ("hive", 0, [2])
    assert (alone["models"], alone["coop_levels"]) == (["vllm/script"], [2])
    table = list(csv.DictReader((folder / "table.csv").read_text().splitlines()))
    assert [(row["model"], row["successes"]) for row in table] == [("", "1"), ("vllm/script", "1")]

    export = folder / alone["export"]
    run = json.loads((export / "run.json").read_text())
    assert run["task_file"] == {"name": "tasks.json", "sha256": hashlib.sha256(tasks.encode()).hexdigest()}
    assert run["commit"] == alone["commit"] == (of_checkout(Path(__file__).parents[2]) or {}).get("commit")
    for name in ("events", "model-calls", "commands", "samples"):
        assert {(line["task"], line["trial"]) for line in lines_of(export / f"{name}.jsonl")} == {("planks", 1)}, name
    samples = lines_of(folder / hive["export"] / "samples.jsonl")
    assert samples[-1]["inventory"] == {"oak_planks": 4}
    assert samples[-1]["position"].keys() == {*"xyz"}
    assert lines_of(export / "samples.jsonl")[0]["inventory"] == {"oak_log": 1}
