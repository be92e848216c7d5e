"""Reads a MineCollab task file. What has one clear meaning is accepted; what is doubtful gets a note or an error."""

import difflib
import json
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from minehive._errors import BadInput
from minehive._json_file import read_json
from minehive_game.data import INVENTORY_SLOTS, GameData
from minehive_game.goals import BadGoal, check_items
from minehive_game.names import UnknownName, item_name
from minehive_proto.basics import Items
from minehive_proto.profile_warnings import misspelt_commands
from minehive_proto.spelling import bare, respelt, suggestion

MAX_AGENTS = 10
MAX_COUNT = 1_000_000
DEFAULT_TIMEOUT_SECONDS = 300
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
)


@dataclass(frozen=True)
class Task:
    id: str
    inventories: list[Items] = field(default_factory=list)  # one for each agent
    targets: Items = field(default_factory=dict)
    timeout_seconds: int = DEFAULT_TIMEOUT_SECONDS
    notes: list[str] = field(default_factory=list)
    blocked_actions: dict[int, list[str]] = field(default_factory=dict)  # by agent
    obstacle: str = ""  # why the task cannot be played, if it cannot


class BadField(ValueError):
    def __init__(self, name: str, value: Any, wanted: str) -> None:
        found = "is missing" if value is None else f"is {json.dumps(value)[:60]}"
        super().__init__(f'field "{name}" {found}. It must be {wanted}.')


def read_tasks(path: Path, ids: Sequence[str]) -> list[Task]:
    """The tasks with these ids, or all of them."""
    content = read_json(path, max_megabytes=100)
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
    kind = fields.get("type")
    if bare(unicodedata.normalize("NFKC", str(kind))).rstrip(".") != "techtree":
        named = 'without a "type"' if kind is None else f"of type {json.dumps(kind)[:60]}"
        return Task(task_id, obstacle=f'Tasks {named} are not supported yet; only "techtree" (crafting) is.')
    if _whole("human_count", fields.get("human_count", 0), 0, MAX_COUNT):
        return Task(task_id, obstacle="Tasks with human players (human_count) are not supported yet.")
    if task_id.endswith("hells_kitchen"):
        return Task(task_id, obstacle="Hell's kitchen tasks are not supported yet.")
    inventories, notes = _inventories(fields)
    timeout = _whole("timeout", fields.get("timeout", DEFAULT_TIMEOUT_SECONDS), 1, MAX_TIMEOUT_SECONDS)
    blocked = _blocked(fields, len(inventories))
    notes += [*_misspelt(fields), *misspelt_commands([name for names in blocked.values() for name in names])]
    return Task(task_id, inventories, _targets(fields), timeout, notes, blocked)


def for_game(task: Task, game: GameData) -> Task:
    """The task in the game's own item names, or with the obstacle that this version puts in its way."""
    if task.obstacle:
        return task
    try:
        targets = check_items(task.targets, game)
        inventories = [_in_game_names(inventory, game) for inventory in task.inventories]
    except (BadGoal, UnknownName) as error:
        return replace(task, obstacle=f"In Minecraft {game.version}: {error}")
    if any(game.slots(inventory) > INVENTORY_SLOTS for inventory in inventories):
        return replace(task, obstacle=f"An initial_inventory needs more than a player's {INVENTORY_SLOTS} slots.")
    return replace(task, targets=targets, inventories=inventories)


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
    if raw and not any(_is_index(key) or isinstance(value, dict) for key, value in raw.items()):
        raw = {"0": raw}
        notes.append("Its initial_inventory names no agent, so agent 0 gets it. MineCollab would give nothing.")
    by_agent: dict[int, Items] = {}
    for key, inventory in raw.items():
        if not _is_index(key) or int(key) in by_agent:
            raise BadField("initial_inventory", raw, f'keyed by agent ("0", "1", ...), once each, not by {key[:40]!r}')
        by_agent[int(key)] = _counts(f"initial_inventory.{key}", {} if inventory in (None, []) else inventory, 0)
    count = _whole("agent_count", fields.get("agent_count", max(by_agent, default=0) + 1), 1, MAX_AGENTS)
    notes += [
        f"It has {count} agents, so the inventory of agent {key} is left out." for key in by_agent if key >= count
    ]
    return [by_agent.get(index, {}) for index in range(count)], notes


def _blocked(fields: dict[str, Any], agents: int) -> dict[int, list[str]]:
    raw = fields.get("blocked_actions", {})
    by_agent = {str(index): raw for index in range(agents)} if isinstance(raw, list) else raw
    if not isinstance(by_agent, dict) or not all(
        _is_index(key) and isinstance(names, list) and all(isinstance(name, str) for name in names)
        for key, names in by_agent.items()
    ):
        raise BadField("blocked_actions", raw, 'an object such as {"0": ["!collectBlocks"]}')
    return {int(key): names for key, names in by_agent.items()}


def _targets(fields: dict[str, Any]) -> Items:
    target, number = fields.get("target"), fields.get("number_of_target", 1)
    if target and isinstance(target, dict):
        return _counts("target", target, 1)
    names = [target] if isinstance(target, str) else target
    if not names or not isinstance(names, list) or not all(isinstance(name, str) and name.strip() for name in names):
        raise BadField("target", target, "an item name, a list of names, or an object from name to count")
    if not isinstance(number, dict):
        return dict.fromkeys(map(_plain, names), _whole("number_of_target", number, 1, MAX_COUNT))
    targets = dict.fromkeys(map(_plain, names), 1)
    counts = {_plain(name): count for name, count in _counts("number_of_target", number, 1).items()}
    if not counts.keys() <= targets.keys():
        raise BadField("number_of_target", number, 'a count, or counts of the items in "target"')
    return targets | counts


def _counts(name: str, raw: Any, least: int) -> Items:
    if not isinstance(raw, dict):
        raise BadField(name, raw, 'an object from item name to count, such as {"stick": 2}')
    counts = {item: _whole(f"{name}.{item[:60]}", count, least, MAX_COUNT) for item, count in raw.items()}
    return {item: count for item, count in counts.items() if count}


def _whole(name: str, value: Any, least: int, most: int) -> int:
    """Tools that write JSON turn 3 into 3.0 or "3"."""
    found = re.fullmatch(r"\s*([0-9]{1,9})(\.0{1,2})?\s*", str(value))
    if not found or not least <= int(found[1]) <= most:
        raise BadField(name, value, f"a whole number from {least} to {most}")
    return int(found[1])


def _misspelt(fields: dict[str, Any]) -> list[str]:
    absent = [name for name in _FIELDS if name not in fields]
    hints = {key: suggestion(key, absent, cutoff=0.8) for key in fields if key not in _FIELDS}
    return [f'Its field "{key[:60]}" is ignored.{hint}' for key, hint in hints.items() if hint]


def _is_index(key: str) -> bool:
    return re.fullmatch("[0-9]{1,3}", key.strip()) is not None


def _plain(name: str) -> str:
    return name.strip().lower().removeprefix("minecraft:")


def _in_game_names(inventory: Items, game: GameData) -> Items:
    total: Counter[str] = Counter()
    for name, count in inventory.items():
        total[item_name(name, game)] += count
    return dict(total)
