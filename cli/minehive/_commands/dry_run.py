"""`minehive goal --plan`: what a goal would take, with nobody moving."""

import base64
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

from minehive._console import show, show_json, show_table
from minehive._errors import BadInput
from minehive._remote.api import WORK_SECONDS, Api
from minehive_proto.basics import describe_items
from minehive_proto.hive.goals import Preview

# A building's plan is summed up if it has more.
MOST_STEPS_SHOWN = 60


def show_plan(api: Api, body: dict[str, Any], picture: Path | None, *, as_json: bool) -> bool:
    preview = api.ask(Preview, "POST", "/v1/plans", body, WORK_SECONDS)
    saved = _save(preview.picture, picture) if preview.picture and (picture or not as_json) else None
    if as_json:
        show_json([preview])
        return preview.possible
    show(f"Goal: {preview.describe()}", "bold")
    is_building = preview.laying_seconds is not None
    if is_building:
        bill = Counter(preview.items).most_common()
        show_table(["MATERIAL", "COUNT", "TROUBLE"], ([i, str(n), preview.hard_to_get.get(i, "")] for i, n in bill))
    for departure in preview.departures:
        show(departure, "yellow")
    if preview.hard_to_get and not body.get("stand_ins"):
        show("To use other blocks, add --stand-ins, or --replace OLD=NEW for a file.", "yellow")
    if saved:
        show(f"Picture: {saved}")
    if preview.estimate_seconds is None:
        show(f"No plan: {preview.reason}", "red")
        return False
    _show_steps(preview, is_building=is_building)
    if preview.reason:
        show(preview.reason, "" if preview.possible else "red")
    return preview.possible


def _show_steps(preview: Preview, *, is_building: bool) -> None:
    if preview.steps and not (is_building and len(preview.steps) > MOST_STEPS_SHOWN):
        rows = (
            [step.bot, str(step.number), " ".join(map(str, step.after)), f"{step.estimate_seconds:.0f}", step.text]
            for step in sorted(preview.steps, key=lambda step: (step.bot, step.number))
        )
        show_table(["BOT", "STEP", "AFTER", "SECONDS", "WORK"], rows)
    if preview.steps:
        what = " to get the materials" * is_building
        show(f"About {preview.estimate_seconds:.0f} s{what}. The lower bound is {preview.lower_bound_seconds:.0f} s.")
    elif not (is_building or preview.work):
        show(f"The bots hold {describe_items(preview.items)} already.")
    if is_building:
        show(f"About {preview.laying_seconds:.0f} s to lay them.")


def _save(picture: str, path: Path | None) -> str:
    try:
        with (
            path.open("wb")
            if path
            else tempfile.NamedTemporaryFile("wb", prefix="building-", suffix=".png", delete=False) as file
        ):
            file.write(base64.b64decode(picture))
    except OSError as error:
        raise BadInput(f"Cannot write {error.filename}: {error.strerror}. Name another file with --picture.") from None
    return file.name
