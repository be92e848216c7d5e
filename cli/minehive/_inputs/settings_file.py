"""The settings file: where to play, with which bots, and the profile keys that hold for them all."""

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from minehive import _settings
from minehive._console import tell, warn
from minehive._errors import BadInput
from minehive._inputs.declared_tools import checked_tools, looks_like_a_tool
from minehive._inputs.json_file import check_sendable, read_json
from minehive._inputs.settings_js import read_script
from minehive._inputs.team import checked_profile
from minehive._processes.ports import LOOPBACK
from minehive_game.servers.vanilla import USUAL_PORT
from minehive_proto.profiles.warnings import UNUSED
from minehive_proto.profiles.whole_profile import WholeProfile
from minehive_proto.spelling import bare, quoted, respelt, suggestion

FILE_NAME = "settings.json"
OWN_KEYS = ("host", "port", "minecraft_version", "profiles", "coop", "tools", "mcpServers")
LEFT_OUT = UNUSED | {
    "allow_insecure_coding": "!newAction is always on and sandboxed; only a bot's own profile can allow raw code",
    "auth": "a bot uses a Microsoft account once `minehive login NAME` has signed it in",
    "load_memory": "bots always keep their memory",
    "mindserver_port": "the API's port is --port",
    "auto_open_ui": "there is no such page to open",
    "render_bot_view": "there is no live view",
    "block_place_delay": "server commands are paced anyway",
    "spawn_timeout": "bots keep trying to join",
    "verbose_commands": "show_command_syntax has replaced it",
}
_KEYS = (*OWN_KEYS, *LEFT_OUT, *WholeProfile.model_fields)
# Many programs have a settings.json. These keys tell ours from theirs.
_MARKS = ("base_profile", "minecraft_version", "blocked_actions", "only_chat_with", "coop_level")
_OVERRIDES: dict[str, tuple[str, Callable[[str], Any]]] = {
    "MINECRAFT_PORT": ("port", int),
    "PROFILES": ("profiles", json.loads),
    "BLOCKED_ACTIONS": ("blocked_actions", json.loads),
    "MAX_MESSAGES": ("max_messages", int),
    "NUM_EXAMPLES": ("num_examples", int),
    "LOG_ALL": ("log_all_prompts", lambda text: text.lower() not in ("0", "false", "no", "off")),
}


@dataclass(frozen=True)
class SettingsFile:
    server: str = ""  # as --server takes it
    version: str = ""
    profiles: list[Path] = field(default_factory=list)
    chat_mirror: bool = False
    tools: str = ""  # as MINEHIVE_TOOLS takes them
    mcp_servers: tuple[object, Path] | None = field(default=None, repr=False)  # as written, and where
    for_all: dict[str, Any] = field(default_factory=dict, repr=False)


def load_settings(named: Path | None, home: Path | None = None) -> SettingsFile:
    """The named file, else the working directory's, else that of `home`."""
    usual = [path for path in (Path(FILE_NAME), home and home / FILE_NAME) if path and path.is_file()]
    path = named or next((path for path in usual if path.absolute().parent == home or _is_ours(path)), None)
    if path is None:
        return SettingsFile()
    tell(f"Settings from {path}", "dim")
    kept, notes = read_entries(path)
    for note in notes:
        warn(path, note)
    return interpret(kept | _overrides(), path)


def read_entries(path: Path) -> tuple[dict[str, Any], list[str]]:
    """The entries that have an effect, and a sentence about each of the others."""
    computed = []
    if path.suffix.lower() in (".js", ".mjs", ".cjs"):
        script = read_script(path)
        written, computed = script.values | dict.fromkeys(script.computed), list(map(bare, script.computed))
    elif not isinstance(written := read_json(path, max_megabytes=1), dict):
        raise BadInput(f'{path}: settings are one JSON object, such as {{"base_profile": "assistant"}}.')
    check_sendable(written, path)
    kept, notes = {}, []
    for key, value in respelt(written, _KEYS).items():
        if key in LEFT_OUT:
            notes.append(f"{quoted(key)} is unused: {LEFT_OUT[key]}.")
        elif key not in _KEYS:
            notes.append(f"{quoted(key)} is not a known setting and has no effect.{suggestion(key, _KEYS)}")
        elif bare(key) in computed:
            notes.append(f"{quoted(key)} is computed by code, which is never run. Write its value.")
        elif value is not None:
            kept[key] = value
    return kept, notes


def interpret(entries: Mapping[str, Any], path: Path) -> SettingsFile:
    def wrong(key: str, wanted: str) -> BadInput:
        return BadInput(f"{path}, field {key}: it must be {wanted}.")

    host, version = entries.get("host", ""), entries.get("minecraft_version", "")
    port, profiles = str(entries.get("port", "")).strip(), entries.get("profiles", [])
    if not isinstance(host, str):
        raise wrong("host", 'a name or an address in quotes, such as "localhost"')
    number = re.fullmatch(r"(-1|[0-9]{1,5})(\.0)?", port)
    if port and not (number and int(number[1]) in (-1, *range(1, 65536))):
        raise wrong("port", "a number from 1 to 65535, or -1 to find a LAN game")
    if not isinstance(version, str):
        raise wrong("minecraft_version", 'in quotes, such as "1.21.4" or "auto"')
    if not isinstance(profiles, list) or not all(isinstance(each, str) and each.isprintable() for each in profiles):
        raise wrong("profiles", 'a list of files, such as ["andy.json"]')
    coop = entries.get("coop", {})
    coop = respelt(coop, ["chat_mirror"]) if isinstance(coop, dict) else None
    if coop not in ({}, {"chat_mirror": True}, {"chat_mirror": False}):
        raise wrong("coop", '{"chat_mirror": true} or {"chat_mirror": false}')
    return SettingsFile(
        chat_mirror=bool(coop and coop["chat_mirror"]),
        server=_server(host.strip(), int(number[1]) if number else None, path),
        version=version.strip(),
        tools=checked_tools(entries.get("tools", []), f"{path}, field tools"),
        mcp_servers=(entries["mcpServers"], path) if "mcpServers" in entries else None,
        profiles=[path.parent / each.strip().replace("\\", "/") for each in profiles],
        for_all=checked_profile({key: value for key, value in entries.items() if key not in OWN_KEYS}, path),
    )


def _server(host: str, port: int | None, path: Path) -> str:
    if port == -1:
        return "lan"
    if not host and not port:
        return ""
    bracketed = f"[{host}]" if host.count(":") > 1 and not host.startswith("[") else host or LOOPBACK
    address = _settings.address(bracketed, f"{path}, field host", port or USUAL_PORT)
    if port and address.port != port:
        raise BadInput(f"{path}: host has the port {address.port}, but port is {port}. Remove one of them.")
    return str(address)


def _is_ours(path: Path) -> bool:
    try:
        written = read_json(path, max_megabytes=1)
    except BadInput as slip:
        if _seems_ours(_beginning(path)):
            return True  # the slip is reported when the file is read
        warn(f"{path} is not used", f"{slip} If it is minehive's, mend it and add --settings {path}.")
        return False
    entries = respelt(written, _KEYS) if isinstance(written, dict) else {}
    files = entries.get("profiles")
    lists_files = isinstance(files, list) and any(str(each).strip().lower().endswith(".json") for each in files)
    tools = entries.get("tools")
    lists_tools = isinstance(tools, list) and any(map(looks_like_a_tool, tools))
    is_ours = lists_files or lists_tools or any(mark in entries for mark in _MARKS)
    if not is_ours:
        advice = f"To use it, add --settings {path}."
        tell(f"{path} is not used, since it has no key that only minehive's would have. {advice}", "dim")
    return is_ours


def _beginning(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(100_000)


def _seems_ours(broken: bytes) -> bool:
    """By the same signs, in text that is no JSON."""
    text = broken.decode(json.detect_encoding(broken), errors="replace").lower()
    keys = {bare(key) for key in re.findall(r"""(?<![\w.])([\w -]{1,40})["']?\s*:""", text)}
    lists_files = "profiles" in keys and re.search(r"""\.json["']""", text)
    return bool(lists_files or {"tools", "command"} <= keys or keys & set(map(bare, _MARKS)))


def _overrides() -> dict[str, Any]:
    """Mindcraft's variables. Their names are so general that they count only beside a settings file."""
    entries = {}
    for variable, (key, read) in _OVERRIDES.items():
        if text := _settings.text(variable):
            try:
                entries[key] = read(text)
            except (ValueError, RecursionError):
                wanted = "a whole number" if read is int else 'a JSON list, such as ["a", "b"]'
                raise BadInput(f"The variable {variable} must be {wanted}. Mend or unset it.") from None
            tell(f"The variable {variable} replaces the setting {key}.", "dim")
    if "profiles" in entries and isinstance(entries["profiles"], list):
        entries["profiles"] = [str(Path(str(each)).absolute()) for each in entries["profiles"]]
    return entries
