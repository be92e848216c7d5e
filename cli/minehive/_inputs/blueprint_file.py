"""Reads a blueprint from a MineCollab task file, from one task, or from a file of its own."""

from pathlib import Path
from typing import Any

from pydantic import ValidationError

from minehive._errors import BadInput
from minehive._inputs.json_file import check_sendable, parse_json
from minehive_game.buildings.formats.minecollab import read_minecollab
from minehive_game.words.goals import BadGoal
from minehive_proto.faults import explain
from minehive_proto.spelling import respelt
from minehive_proto.world.blueprints import Blueprint, Level, MineCollabBlueprint

_FORM = '{"levels": [{"coordinates": [0, -60, 0], "placement": [["stone", "air"]]}]}'
MAX_IDS_TOLD = 5


def read_blueprint(text: bytes, path: Path, task_id: str | None) -> Blueprint:
    content = parse_json(text, path)
    raw = _blueprint_in(content) or _of_task(content, task_id, path)
    check_sendable(raw, path)
    levels = raw["levels"]
    if isinstance(levels, list):
        levels = [respelt(level, Level.model_fields) if isinstance(level, dict) else level for level in levels]
    try:
        return read_minecollab(MineCollabBlueprint.model_validate({"levels": levels}))
    except BadGoal as fault:
        raise BadInput(f"{path}: {fault}") from None
    except ValidationError as error:
        raise BadInput(f"{path}: {explain(error)}. A blueprint looks like {_FORM}") from None


def _blueprint_in(raw: Any) -> dict[str, Any] | None:
    """The object itself, or a task's."""
    fields = respelt(raw, ["blueprint", "levels"]) if isinstance(raw, dict) else {}
    if isinstance(inner := fields.get("blueprint"), dict):
        fields = respelt(inner, ["levels"])
    return fields if "levels" in fields else None


def _of_task(content: Any, task_id: str | None, path: Path) -> dict[str, Any]:
    tasks = content.items() if isinstance(content, dict) else ()
    found = {name: blueprint for name, task in tasks if (blueprint := _blueprint_in(task))}
    if not found:
        raise BadInput(f"{path} holds no blueprint. Give a MineCollab construction task, or an object like {_FORM}")
    chosen = [name for name in found if task_id is None or name.strip().lower() == task_id.strip().lower()]
    if len(chosen) != 1:
        ids = ", ".join(name[:80] for name in list(found)[:MAX_IDS_TOLD])
        raise BadInput(f"Pick one of the {len(found)} blueprints in {path} with --id, such as: {ids}")
    return found[chosen[0]]
