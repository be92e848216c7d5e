"""Reads a MineCollab task file. What has one clear meaning is accepted; what is doubtful gets a note or an error."""

import difflib
import hashlib
import json
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from minehive._errors import BadInput
from minehive._inputs.json_file import parse_json, read_bytes
from minehive._tasks.task import DEFAULT_TIMEOUT_SECONDS, KINDS, Task
from minehive_proto.basics import Items
from minehive_proto.faults import explain
from minehive_proto.profiles.warnings import misspelt_commands
from minehive_proto.spelling import bare, respelt, suggestion
from minehive_proto.world.blueprints import MineCollabBlueprint

MAX_AGENTS = 10
MAX_COUNT = 1_000_000
MAX_TIMEOUT_SECONDS = 86_400
_FIELDS = (
    "type",
    "agent_count",
    "human_count",
    "initial_inventory",
    "target",
    "number_of_target",
    "timeout",
    "blocked_actions",
    "goal",
    "conversation",
    "blueprint",
)


class BadField(ValueError):
    def __init__(self, name: str, value: Any, wanted: str) -> None:
        found = "is missing" if value is None else f"is {json.dumps(value)[:60]}"
        super().__init__(f'field "{name}" {found}. It must be {wanted}.')


def read_tasks(path: Path, ids: Sequence[str]) -> list[Task]:
    """The tasks with these ids, or all of them."""
    return read_task_file(path, ids)[0]


def read_task_file(path: Path, ids: Sequence[str]) -> tuple[list[Task], dict[str, str]]:
    """With the file's name and the hash of the very bytes that were read."""
    content = read_bytes(path, max_megabytes=100)
    identity = {"name": path.name, "sha256": hashlib.sha256(content).hexdigest()}
    return _tasks_in(parse_json(content, path), path, ids), identity


def _tasks_in(content: Any, path: Path, ids: Sequence[str]) -> list[Task]:
    if not isinstance(content, dict) or not content or isinstance(content.get("type"), str):
        raise BadInput(
            f"{path} is not a task file. That is one JSON object from task id to task, such as "
            '{"my_task": {"type": "techtree", "target": "stick", "agent_count": 2}}.'
        )
    tasks = []
    for task_id in dict.fromkeys(_find_id(typed, list(content), path) for typed in ids) or content:
        try:
            tasks.append(parse_task(task_id, content[task_id]))
        except BadField as error:
            raise BadInput(f"{path}, task {task_id[:200]!r}: {error}") from None
    return tasks


def parse_task(task_id: str, raw: Any) -> Task:
    if not isinstance(raw, dict):
        raise BadField(task_id[:60], raw, 'an object with "type", "target" and "agent_count"')
    fields = respelt({key: value for key, value in raw.items() if value is not None}, _FIELDS)
    written = fields.get("type")
    kind = bare(unicodedata.normalize("NFKC", str(written))).rstrip(".")
    if kind not in KINDS:
        named = 'without a "type"' if written is None else f"of type {json.dumps(written)[:60]}"
        return Task(task_id, obstacle=f"Tasks {named} cannot be scored. The types are {', '.join(KINDS)}.")
    if whole("human_count", fields.get("human_count", 0), 0, MAX_COUNT):
        return Task(task_id, kind, obstacle="Tasks with human players (human_count) are not supported.")
    inventories, notes = _inventories(fields)
    blocked = _blocked(fields, len(inventories))
    task = Task(
        task_id,
        kind,
        inventories,
        timeout_seconds=whole("timeout", fields.get("timeout", DEFAULT_TIMEOUT_SECONDS), 1, MAX_TIMEOUT_SECONDS),
        notes=[*notes, *_misspelt(fields), *misspelt_commands([name for names in blocked.values() for name in names])],
        blocked_actions=blocked,
        goals=_goals(fields, len(inventories)),
        conversation=_text("conversation", fields.get("conversation", "")),
    )
    if kind == "construction":
        return replace(task, blueprint=_blueprint(fields))
    targets, listed = _targets(fields), fields["target"]
    if not (task_id.lower().strip().endswith("hells_kitchen") and isinstance(listed, list) and len(listed) == 2):
        return replace(task, targets=targets)
    if len(inventories) < 2:
        raise BadField("agent_count", len(inventories), "at least 2 in hell's kitchen")
    return replace(task, shares=[{item: targets[item]} for item in map(_plain, listed)])


def _find_id(typed: str, ids: list[str], path: Path) -> str:
    alike = [task_id for task_id in ids if task_id.strip().lower() == typed.strip().lower()]
    if typed in ids or len(alike) == 1:
        return typed if typed in ids else alike[0]
    nearest = [task_id for task_id in ids if typed in task_id][:3] or difflib.get_close_matches(
        typed[:200], ids, cutoff=0
    )
    raise BadInput(f"{path} has no task {typed[:200]!r}. The nearest ids are: {', '.join(nearest)}")


def _inventories(fields: dict[str, Any]) -> tuple[list[Items], list[str]]:
    raw, notes = fields.get("initial_inventory", {}), []
    if isinstance(raw, list):
        raw = {str(index): inventory for index, inventory in enumerate(raw)}
    if not isinstance(raw, dict):
        raise BadField("initial_inventory", raw, 'an object such as {"0": {"stick": 2}}')
    if raw and not any(is_index(key) or isinstance(value, dict) for key, value in raw.items()):
        raw = {"0": raw}
        notes.append("Its initial_inventory names no agent, so agent 0 gets it. MineCollab would give nothing.")
    by_agent: dict[int, Items] = {}
    for key, inventory in raw.items():
        if not is_index(key) or int(key) in by_agent:
            raise BadField("initial_inventory", raw, f'keyed by agent ("0", "1", ...), once each, not by {key[:40]!r}')
        by_agent[int(key)] = item_counts(f"initial_inventory.{key}", {} if inventory in (None, []) else inventory, 0)
    count = whole("agent_count", fields.get("agent_count", max(by_agent, default=0) + 1), 1, MAX_AGENTS)
    notes += [
        f"It has {count} agents, so the inventory of agent {key} is left out." for key in by_agent if key >= count
    ]
    return [by_agent.get(index, {}) for index in range(count)], notes


def _blocked(fields: dict[str, Any], agents: int) -> dict[int, list[str]]:
    raw = fields.get("blocked_actions", {})
    by_agent = {str(index): raw for index in range(agents)} if isinstance(raw, list) else raw
    if not isinstance(by_agent, dict) or not all(
        is_index(key) and isinstance(names, list) and all(isinstance(name, str) for name in names)
        for key, names in by_agent.items()
    ):
        raise BadField("blocked_actions", raw, 'an object such as {"0": ["!collectBlocks"]}')
    return {int(key): names for key, names in by_agent.items()}


def _targets(fields: dict[str, Any]) -> Items:
    target, number = fields.get("target"), fields.get("number_of_target", 1)
    if target and isinstance(target, dict):
        return item_counts("target", target, 1)
    names = [target] if isinstance(target, str) else target
    if not names or not isinstance(names, list) or not all(isinstance(name, str) and name.strip() for name in names):
        raise BadField("target", target, "an item name, a list of names, or an object from name to count")
    if not isinstance(number, dict):
        return dict.fromkeys(map(_plain, names), whole("number_of_target", number, 1, MAX_COUNT))
    targets = dict.fromkeys(map(_plain, names), 1)
    counts = {_plain(name): count for name, count in item_counts("number_of_target", number, 1).items()}
    if not counts.keys() <= targets.keys():
        raise BadField("number_of_target", number, 'a count, or counts of the items in "target"')
    return targets | counts


def _goals(fields: dict[str, Any], agents: int) -> dict[int, str]:
    raw = fields.get("goal", {})
    by_agent = {str(index): raw for index in range(agents)} if isinstance(raw, str) else raw
    if not isinstance(by_agent, dict) or not all(map(is_index, by_agent)):
        raise BadField("goal", raw, 'a text, or an object such as {"0": "Bake bread"}')
    return {int(key): _text("goal", text) for key, text in by_agent.items()}


def _text(name: str, raw: Any) -> str:
    if not isinstance(raw, str):
        raise BadField(name, raw, "a text")
    return raw.strip()


def _blueprint(fields: dict[str, Any]) -> MineCollabBlueprint:
    raw = fields.get("blueprint")
    try:
        return MineCollabBlueprint.model_validate(raw)
    except ValidationError as error:
        form = '{"levels": [{"coordinates": [0, -60, 0], "placement": [["stone", "air"]]}]}'
        cause = f" ({explain(error)})" if isinstance(raw, dict) else ""
        raise BadField("blueprint", raw, f"an object such as {form}{cause}") from None


def _misspelt(fields: dict[str, Any]) -> list[str]:
    absent = [name for name in _FIELDS if name not in fields]
    hints = {key: suggestion(key, absent, cutoff=0.8) for key in fields if key not in _FIELDS}
    return [f'Its field "{key[:60]}" is ignored.{hint}' for key, hint in hints.items() if hint]


def _plain(name: str) -> str:
    return name.strip().lower().removeprefix("minecraft:")


def item_counts(name: str, raw: Any, least: int) -> Items:
    if not isinstance(raw, dict):
        raise BadField(name, raw, 'an object from item name to count, such as {"stick": 2}')
    counts = {item: whole(f"{name}.{item[:60]}", count, least, MAX_COUNT) for item, count in raw.items()}
    return {item: count for item, count in counts.items() if count}


def whole(name: str, value: Any, least: int, most: int) -> int:
    """Tools that write JSON turn 3 into 3.0 or "3"."""
    found = re.fullmatch(r"\s*([0-9]{1,9})(\.0{1,2})?\s*", str(value))
    if not found or not least <= int(found[1]) <= most:
        raise BadField(name, value, f"a whole number from {least} to {most}")
    return int(found[1])


def is_index(key: str) -> bool:
    return re.fullmatch("[0-9]{1,3}", key.strip()) is not None
