"""What the shell offers at a Tab. It stays silent when there is no swarm to ask."""

from minehive._errors import Problem
from minehive._inputs.keys import adopt_env_files
from minehive._remote.api import connect
from minehive._remote.event_filter import FAMILIES, TYPES

PATIENCE_SECONDS = 3


def bot_names(incomplete: str) -> list[str]:
    try:
        adopt_env_files()
        agents = connect().ask(list[dict[str, object]], "GET", "/v1/agents", seconds=PATIENCE_SECONDS)
        names = [str(agent["name"]) for agent in agents]
    except (Problem, OSError, ValueError, KeyError):
        return []
    # A shell evaluates what it is offered.
    return [name for name in names if name.startswith(incomplete) and name.replace("_", "a").isalnum()]


def event_types(incomplete: str) -> list[str]:
    return [kind for kind in (*FAMILIES, *TYPES) if kind.startswith(incomplete)]
