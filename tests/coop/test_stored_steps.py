"""Every kind of step that a released version stored opens as the skill that carries it out."""

import runpy
from pathlib import Path

import pytest

import minehive_coop
from minehive_proto.hive.steps import Step

(MIGRATION,) = (Path(minehive_coop.__file__).parent / "migrations").glob("*_steps_as_skills.py")
as_skill = runpy.run_path(str(MIGRATION))["as_skill"]

AT = {"x": 1, "y": 2, "z": 3}
COAL, ITEMS = {"item": "coal", "count": 2}, {"items": {"coal": 2}}
NO_CELLS = {"cells": [], "site": {"low": AT, "high": AT, "tops": []}}
FURNACE = {"furnace": None, "furnace_from": 1}
LOADING = {"item": "beef", "count": 2, "result": "cooked_beef", "fuel": {"coal": 1}, "block": "smoker"}


@pytest.mark.parametrize(
    ("kind", "kept", "converted", "added"),
    [
        (
            "gather",
            COAL | {"blocks": ["coal_ore"], "near": AT, "prospects": True, "enough": 5},
            {},
            {"kind": "collect"},
        ),
        ("harvest", {"item": "wheat", "count": 2, "near": AT}, {"crop": "wheat"}, {"blocks": ["wheat"]}),
        ("give", ITEMS, {"to": "Bob"}, {"player": "Bob"}),
        ("deliver", ITEMS | {"near": AT}, {"to": "Sam"}, {"player": "Sam"}),
        ("discard", ITEMS, {}, {"kind": "jettison"}),
        ("walk", {}, {"to": AT}, {"kind": "go", "position": AT, "within": 3}),
        ("hunt", {"item": "beef", "count": 2, "animal": "cow", "near": AT}, {}, {}),
        ("tend", {"item": "milk_bucket", "count": 1, "animal": "cow", "tool": "bucket", "near": AT}, {}, {}),
        ("craft", {"item": "torch", "count": 4, "runs": 1, "grid": [["coal", None]], "table_from": 1}, {}, {}),
        ("place", {"item": "furnace"}, {}, {}),
        ("load", LOADING | FURNACE, {}, {}),
        ("unload", COAL | FURNACE, {}, {}),
        ("take", ITEMS | {"chest": AT}, {}, {}),
        ("store", ITEMS | {"chest": AT}, {}, {}),
        ("sow", {"seed": "carrot", "count": 2, "near": AT}, {}, {}),
        ("inspect", {"at": AT, "worth_seconds": 22}, {}, {}),
        ("recount", ITEMS | {"expected": {"coal": 3}, "at": AT, "smelting": ["beef", "cooked_beef"]}, {}, {}),
        ("explore", {"toward": AT, "blocks": ["sand"], "animals": [], "around": AT, "known": [AT]}, {}, {}),
        ("lay", {"level": 4, "leaves": True, "holes": [AT]}, NO_CELLS, {}),
    ],
)
def test_a_stored_step_loses_nothing(kind, kept, converted, added):
    work = as_skill({"kind": kind} | kept | converted)
    step = Step.model_validate({"number": 2, "bot": "Ada", "work": work, "after": [1], "estimate_seconds": 1})
    written = step.model_dump(mode="json")
    assert written["work"].items() >= ({"kind": kind} | kept | added).items()
    assert Step.model_validate(written) == step
