"""What the shell offers at a Tab. It stays silent when there is no swarm to ask."""

import os

import httpx

from minehive._errors import Problem
from minehive._inputs.keys import adopt_env_files
from minehive._remote.event_filter import FAMILIES, TYPES
from minehive._remote.finding import find_swarm

PATIENCE_SECONDS = 3


def bot_names(incomplete: str) -> list[str]:
    try:
        adopt_env_files()
        url, token = find_swarm(os.environ)
        headers = {"Authorization": f"Bearer {token}"}
        answer = httpx.get(f"{url.rstrip('/')}/v1/agents", headers=headers, timeout=PATIENCE_SECONDS, trust_env=False)
        names = [str(agent["name"]) for agent in answer.raise_for_status().json()]
    except (Problem, OSError, httpx.HTTPError, ValueError, TypeError, KeyError):
        return []
    # A shell evaluates what it is offered.
    return [name for name in names if name.startswith(incomplete) and name.replace("_", "a").isalnum()]


def event_types(incomplete: str) -> list[str]:
    return [kind for kind in (*FAMILIES, *TYPES) if kind.startswith(incomplete)]
