"""How a swarm was started: its settings, versions and seed, without secrets."""

import json
import os
import platform
import re
import sys
from collections.abc import Sequence
from contextlib import closing, suppress
from datetime import UTC, datetime
from importlib import metadata
from pathlib import Path
from typing import Any

from minehive._errors import Problem
from minehive._export.redaction import secrets_in, without_secret_settings, without_texts
from minehive._export.source import source
from minehive._home.home import Home
from minehive._inputs.team import Bot
from minehive._launcher.swarm import LaunchedSwarm, Options
from minehive._processes.private_files import write_private
from minehive._processes.programs import npm_manifests, version_of
from minehive._servers.rcon import Rcon

FILE_NAME = "setup.json"
_PYTHON_PACKAGES = ("minehive", "litellm", "ortools")
_NPM_PACKAGES = ("mineflayer", "mineflayer-pathfinder", "minecraft-data", "flying-squid")
# The profile for all bots is recorded apart, as an object whose secrets can be told by their names.
_SETTING = re.compile(r"MINEHIVE_(?!SWARM_PROFILE$)\w+|COOP_LEVEL")


def describe(swarm: LaunchedSwarm, options: Options, bots: Sequence[Bot], minecraft: str) -> dict[str, Any]:
    settings = {
        "server": options.server and str(options.server),
        "from": options.origin and {"folder": str(options.origin.folder), "spawn": options.origin.spawn},
        "model": options.model or None,
        "owners": list(options.owners),
        "plugins": list(map(str, options.plugins)),
        "policies": list(map(str, options.policies)),
        "runtimes": options.runtimes,
        "chat_mirror": options.chat_mirror.lower(),
        "mcp_servers": [server.name for server in options.mcp_servers],
        "swarm_profile": without_secret_settings(options.swarm_profile),
        "profiles": {bot.name: without_secret_settings(bot.profile) for bot in bots if bot.profile},
        "environment": without_secret_settings({k: v for k, v in sorted(os.environ.items()) if _SETTING.fullmatch(k)}),
    }
    setup = {
        "started_at": datetime.now(UTC).isoformat(),
        "arguments": without_secret_settings(sys.argv[1:]),
        "seed": options.seed if options.seed is not None else _seed_of_practice_world(swarm),
        **source(),
        "versions": _versions(swarm, minecraft),
        "settings": settings,
    }
    return dict(without_texts(setup, known_secrets(swarm, options, bots)))


def known_secrets(swarm: LaunchedSwarm, options: Options, bots: Sequence[Bot]) -> set[str]:
    own = {"token": swarm.api.token, "password": swarm.world and swarm.world.rcon_password}
    return set(secrets_in([own, os.environ, options.keys, options.swarm_profile, [bot.profile for bot in bots]]))


def record(home: Home, setup: dict[str, Any]) -> None:
    write_private(home.folder / FILE_NAME, json.dumps(setup))


def running_setup(home: Home) -> dict[str, Any]:
    """What `up` recorded, if that is the swarm which commands talk to. Else it is empty."""
    if home.runs_the_swarm():
        with suppress(OSError, ValueError, TypeError):
            return dict(json.loads((home.folder / FILE_NAME).read_bytes()))
    return {}


def _seed_of_practice_world(swarm: LaunchedSwarm) -> int | None:
    if swarm.world:
        with suppress(Problem), closing(Rcon(swarm.world.console)) as console:
            if found := re.search(r"-?[0-9]+", console.run("seed")):
                return int(found[0])
    return None


def _versions(swarm: LaunchedSwarm, minecraft: str) -> dict[str, str]:
    versions = {"minecraft": minecraft, "system": platform.platform(), "python": platform.python_version()}
    versions["node"] = "{}.{}".format(*version_of(Path(swarm.node_settings["NODE_BIN"])))
    for name in _PYTHON_PACKAGES:
        with suppress(metadata.PackageNotFoundError):
            versions[name] = metadata.version(name)
    locked = json.loads(npm_manifests()["package-lock.json"])["packages"]
    return versions | {
        name: locked[key]["version"] for name in _NPM_PACKAGES if (key := f"node_modules/{name}") in locked
    }
