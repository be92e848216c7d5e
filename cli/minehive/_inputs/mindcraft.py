"""What a Mindcraft folder holds, as the files that a home needs. Nothing in the folder is run or changed."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from minehive._errors import BadInput
from minehive._inputs.json_file import read_json
from minehive._inputs.keys import read_keys
from minehive._inputs.settings_file import OWN_KEYS, interpret, read_entries
from minehive._inputs.team import Bot, distinct, named_profile
from minehive_proto.brain.memories import Memory
from minehive_proto.faults import explain
from minehive_proto.profiles.whole_profile import WholeProfile, salvage
from minehive_proto.spelling import respelt

ACTIVE_OR_PAUSED = (1, 2)
_RAW_CODE = "allow_insecure_coding"
_NOT_TAKEN = {
    "bots/*/histories": "old turns, which the summary covers",
    "bots/*/action-code": "generated code is never imported",
    "profiles/defaults": "minehive has its own base profiles and prompts; put your changes into a bot's profile",
    "tasks": "play a task file where it is, with `minehive run --task FILE`",
    ".env": "copy it into the home if it holds keys",
}


@dataclass
class Findings:
    server: str
    settings: dict[str, Any]
    keys: dict[str, str]
    bots: list[Bot] = field(default_factory=list)
    memories: dict[str, Memory] = field(default_factory=dict)
    left_out: list[str] = field(default_factory=list)


def read_folder(folder: Path) -> Findings:
    script = folder / "settings.js"
    if not script.is_file():
        raise BadInput(f"There is no settings.js in {folder}. Name the folder in which you start Mindcraft.")
    entries, notes = read_entries(script)
    own = {key: entries[key] for key in OWN_KEYS if key in entries}
    read = interpret(own, script)
    for_all, faults = _readable({key: value for key, value in entries.items() if key not in own})
    keys = read_keys(folder / "keys.json") if (folder / "keys.json").is_file() else {}
    found = Findings(read.server, own | for_all, keys, left_out=[f"{script}: {note}" for note in notes + faults])
    for path in read.profiles:
        _take_profile(path, found)
    distinct(found.bots)
    _take_memories(folder, found)
    if others := sorted({path.name for path in folder.glob("profiles/*.json") if path not in read.profiles}):
        found.left_out.append(f"{folder / 'profiles'}: settings.js does not list {', '.join(others)}.")
    found.left_out += [f"{folder / part}: {why}." for part, why in _NOT_TAKEN.items() if any(folder.glob(part))]
    return found


def _take_profile(path: Path, found: Findings) -> None:
    if not path.is_file():
        found.left_out.append(f"{path}: settings.js lists it, but there is no such file.")
        return
    name, written = named_profile(path)
    written = respelt(written, [_RAW_CODE])
    if written.pop(_RAW_CODE, None):
        found.left_out.append(f'{path}: "{_RAW_CODE}" would allow raw code here. !newAction needs no switch.')
    profile, faults = _readable(written)
    found.bots.append(Bot(name, {"name": name} | profile))
    found.left_out += [f"{path}: {fault}" for fault in faults]


def _readable(written: dict[str, Any]) -> tuple[dict[str, Any], list[str]]:
    profile, faults = salvage(written)
    kept = {key: value for key, value in profile.written().items() if key in WholeProfile.model_fields}
    return kept, [*faults, *profile.warnings]


def _take_memories(folder: Path, found: Findings) -> None:
    names = {bot.name.lower(): bot.name for bot in found.bots}
    # Where two folders differ only in letter case, the one that bears the bot's exact name comes first.
    for path in sorted(folder.glob("bots/*/memory.json"), key=lambda path: path.parent.name not in names.values()):
        name = names.pop(path.parent.name.lower(), None)
        if name is None:
            found.left_out.append(f"{path}: no profile in settings.js has that name.")
            continue
        try:
            _take_memory(name, path, found)
        except BadInput as error:
            found.left_out.append(str(error))
        except ValidationError as error:
            found.left_out.append(f"{path}: {explain(error)}")


def _take_memory(name: str, path: Path, found: Findings) -> None:
    written = read_json(path, max_megabytes=60)
    saved = respelt(written if isinstance(written, dict) else {}, ["memory", "turns", "self_prompt"])
    if not saved.keys() & {"memory", "turns"}:
        raise BadInput(f'{path}: it has neither "memory" nor "turns".')
    memory = Memory.model_validate({"summary": saved.get("memory") or "", "turns": saved.get("turns") or []})
    if memory != Memory():
        found.memories[name] = memory
    if saved.get("self_prompt") and saved.get("self_prompting_state", 1) in ACTIVE_OR_PAUSED:
        goal = json.dumps(saved["self_prompt"], ensure_ascii=False)
        found.left_out.append(f"{path}: its goal is not resumed. To resume it, tell {name}: !goal({goal})")
