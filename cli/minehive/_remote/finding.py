"""Finds the running swarm and its token, for the command and for the Python client."""

import re
from collections.abc import Mapping

from minehive import _settings
from minehive._errors import BadInput, Problem
from minehive._home.home import Home
from minehive._processes.private_files import read_secret

_URL = re.compile(r"https?://(\[[0-9a-f:]+\]|[a-z0-9_][a-z0-9_.-]*)(?::([0-9]{1,5}))?(/[!-~]*)?", re.IGNORECASE)


def find_swarm(settings: Mapping[str, str]) -> tuple[str, str]:
    """Its address and its token. Those that `settings` do not give are read from the home."""
    home = Home(settings.get("MINEHIVE_HOME", "").strip())
    url = settings.get("MINEHIVE_URL", "").strip() or home.running_url()
    if not url:
        raise Problem(
            f"No swarm is running with its data in {home.folder}. "
            "Start one with `minehive up`, or set MINEHIVE_URL to another's address."
        )
    if not (parts := _URL.fullmatch(url)) or int(parts[2] or 0) > 65535:
        raise BadInput("MINEHIVE_URL is not a web address. Write it like http://127.0.0.1:8765.")
    token = _settings.checked_token(settings.get("MINEHIVE_TOKEN", "").strip()) or read_secret(home.token_file)
    if not token:
        raise BadInput(f"There is no token for {url}. Set MINEHIVE_TOKEN to the one that the swarm started with.")
    return url, token
