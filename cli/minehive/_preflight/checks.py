"""What `run` and `up` check before they start anything."""

import asyncio
import json
import os
import re
import socket
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, get_args

import httpx
import psutil

from minehive import _settings
from minehive._console import warn
from minehive._errors import BadInput, Problem
from minehive._inputs.declared_tools import tools_of_variable
from minehive._inputs.keys import model_keys, provider_keys
from minehive._inputs.settings_file import SettingsFile
from minehive._inputs.team import Bot, checked_profile, distinct, read_profile
from minehive._launcher.swarm import Options
from minehive._mcp.servers import read_servers
from minehive._processes.programs import provide_node, provide_node_modules
from minehive._servers import world
from minehive_game import data, versions
from minehive_game.servers import rcon, vanilla
from minehive_proto.agents.messages import Role
from minehive_proto.basics import Address
from minehive_proto.profiles.personas import USUAL_OLLAMA_URL
from minehive_proto.profiles.warnings import misspelt_commands

MAX_VARIABLE_CHARACTERS = 30_000  # Windows takes little more
_VERSION_SETTING = "MINEHIVE_MINECRAFT_VERSION"
_PROFILE_SETTING = "MINEHIVE_SWARM_PROFILE"


@dataclass(frozen=True)
class Seeded:
    """The practice world of this seed, whatever server the settings name."""

    seed: int


def usual_server(file: SettingsFile) -> str | None:
    """The one that holds where no flag names a place."""
    return _settings.text("MINEHIVE_SERVER") or file.server or None


def swarm_options(
    place: str | world.SourceSave | Seeded | None,
    model: str | None,
    owners: Sequence[str],
    plugins: Sequence[Path],
    policies: Sequence[Path],
    file: SettingsFile,
    env_file_keys: Mapping[str, str],
) -> Options:
    """Flags come before the environment, and that before the settings file. `place` is --server, --from or --seed."""
    origin = place if isinstance(place, world.SourceSave) else None
    setting = "MINEHIVE_SERVER" if place is None else "--server"
    server = place if isinstance(place, str) else None if place else usual_server(file)
    # The version in the settings is that of their server.
    is_elsewhere = origin or (isinstance(place, Seeded) and usual_server(file))
    if _settings.text("MINEHIVE_DEFAULT_ROLE") not in ("", *get_args(Role)):
        raise BadInput("MINEHIVE_DEFAULT_ROLE must be guest, operator or admin.")
    if _settings.text("COOP_LEVEL") not in ("", *"12345"):
        raise BadInput("COOP_LEVEL must be 1, 2, 3, 4 or 5. Unset it for the default, 3.")
    for warning in misspelt_commands([_settings.text("MINEHIVE_BLOCKED_ACTIONS")]):
        warn("MINEHIVE_BLOCKED_ACTIONS", warning)
    listed = ",".join(owners) or _settings.text("MINEHIVE_OWNERS")
    model = (model or _settings.text("MINEHIVE_MODEL")).strip()
    return Options(
        server=None if server is None else _server_address(server, setting),
        origin=origin,
        seed=place.seed if isinstance(place, Seeded) else None,
        plugins=_python_files(plugins, "MINEHIVE_PLUGINS", "plugin"),
        policies=_python_files(policies, "MINEHIVE_POLICIES", "policy"),
        chat_mirror=_settings.text("MINEHIVE_CHAT_MIRROR") or str(file.chat_mirror),
        model=model,
        owners=[player_name(name) for name in listed.split(",") if name.strip()],
        version="auto" if is_elsewhere else (_settings.text(_VERSION_SETTING) or file.version).lower() or "auto",
        console=None if server is None else _console_login(),
        tools=tools_of_variable(text) if (text := _settings.text("MINEHIVE_TOOLS")) else file.tools,
        mcp_servers=read_servers(*file.mcp_servers, {**env_file_keys, **os.environ}) if file.mcp_servers else (),
        keys=model_keys(env_file_keys),
        swarm_profile=_swarm_profile(file, has_model=bool(model)),
    )


def has_model(options: Options, bots: Sequence[Bot]) -> bool:
    """As far as can be told before the start."""
    if options.model.lower() == "off":
        return any(bot.profile and bot.profile.get("model") for bot in bots)
    profiles = [options.swarm_profile, *(bot.profile or {} for bot in bots)]
    is_named = bool(options.model) or any(each.get("model") for each in profiles)
    return is_named or bool(provider_keys(options.keys)) or _ollama_answers()


def _console_login() -> rcon.RconLogin | None:
    address, password = _settings.text("MINEHIVE_RCON"), _settings.text("MINEHIVE_RCON_PASSWORD")
    if address and not password:
        warn("MINEHIVE_RCON", "The console will refuse us. Set MINEHIVE_RCON_PASSWORD to the server's rcon.password.")
    return rcon.RconLogin(_settings.address(address, "MINEHIVE_RCON", rcon.USUAL_PORT), password) if address else None


def _ollama_answers() -> bool:
    url = _settings.text("MINEHIVE_OLLAMA_URL") or USUAL_OLLAMA_URL
    try:
        return url.lower() != "off" and httpx.get(f"{url.rstrip('/')}/api/tags", timeout=2, trust_env=False).is_success
    except (httpx.HTTPError, httpx.InvalidURL):
        return False


def _swarm_profile(file: SettingsFile, *, has_model: bool) -> dict[str, Any]:
    profile = {key: value for key, value in file.for_all.items() if key != "model" or not has_model}
    if text := _settings.text(_PROFILE_SETTING):
        try:
            profile |= checked_profile(dict(json.loads(text)), _PROFILE_SETTING)
        except (ValueError, TypeError, RecursionError):
            raise BadInput(f'{_PROFILE_SETTING} must be a JSON object, such as {{"language": "German"}}.') from None
    if len(json.dumps(profile)) > MAX_VARIABLE_CHARACTERS:
        raise BadInput(
            f"The settings hold more than {MAX_VARIABLE_CHARACTERS} characters. Move the prompts into the profiles."
        )
    return profile


def _server_address(text: str, setting: str) -> Address:
    if text.strip().lower() != "lan":
        return _settings.address(text, setting, vanilla.USUAL_PORT)
    from minehive_game.servers.finding import ServerProblem
    from minehive_game.servers.lan import find_game  # slow to import

    own = [each.address for card in psutil.net_if_addrs().values() for each in card if each.family == socket.AF_INET]
    try:
        return find_game(own)
    except ServerProblem as problem:
        raise Problem(str(problem)) from None


def _python_files(given: Sequence[Path], setting: str, kind: str) -> list[Path]:
    files = given or [Path(path.strip()) for path in _settings.text(setting).split(os.pathsep) if path.strip()]
    for file in files:
        if not file.is_file():
            raise BadInput(f"The {kind} {file} is not a file. Give the path of a Python file.")
    return list(dict.fromkeys(file.resolve() for file in files))


def player_name(name: str) -> str:
    # Looser than a bot's name: old accounts are shorter, and Bedrock players get a dot in front.
    if not re.fullmatch(r"\.?[A-Za-z0-9_]{1,16}", name.strip()):
        raise BadInput(f"{name[:40]!r} is not a player's name. Use up to 16 letters (A-Z), digits or underscores.")
    return name.strip()


def profiles(paths: Sequence[Path]) -> list[Bot]:
    return distinct([read_profile(path) for path in paths])


def game_for(options: Options) -> data.GameData:
    return data.load(version_for(options))


def version_for(options: Options) -> str:
    """That of the data with which the bots will play. A server is asked for its own."""
    provide_game_data()
    return versions.resolve(played_version(options))


def provide_game_data() -> None:
    os.environ["MINEHIVE_NODE_MODULES"] = str(provide_node_modules(provide_node()))


def played_version(options: Options) -> str:
    wanted = options.version
    if options.server is None:
        if wanted not in ("auto", world.VERSION):
            raise BadInput(
                f"The practice world runs Minecraft {world.VERSION}, but {_VERSION_SETTING} or the setting "
                f"minecraft_version is {wanted[:40]}. Set it to auto, or name a server of that version with --server."
            )
        return world.VERSION
    from minehive_game.servers.finding import ServerProblem, probe  # slow to import

    try:
        return asyncio.run(probe(options.server, wanted))
    except ServerProblem as problem:
        raise Problem(str(problem)) from None
