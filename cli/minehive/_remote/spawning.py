"""Adds bots, waits for them to come online, and says why one does not."""

import time
from collections.abc import Collection
from itertools import islice

from minehive._console import tell
from minehive._errors import Conflict, Problem
from minehive._inputs.team import default_bots
from minehive._remote.api import Api

POLL_SECONDS = 0.2
JOIN_SECONDS = 90
SECONDS_PER_LOGIN = 5  # Paper lets in one login every 4 s
NAMES_TRIED = 10


def add_default_bot(api: Api) -> str:
    """Under the first default name that neither a bot nor a person has."""
    for bot in islice(default_bots([agent.name for agent in api.agents()]), NAMES_TRIED):
        try:
            api.add_agent(bot)
            return bot.name
        except Conflict as conflict:
            refusal = conflict
    raise refusal


def wait_until_online(api: Api, names: Collection[str]) -> None:
    deadline = time.monotonic() + JOIN_SECONDS + SECONDS_PER_LOGIN * len(names)
    wanted = {name.lower() for name in names}
    told: set[str] = set()
    while absent := [agent for agent in api.agents() if agent.name.lower() in wanted and agent.state != "online"]:
        is_late = time.monotonic() > deadline
        if lost := [agent for agent in absent if is_late or agent.state == "failed"]:
            raise Problem(
                "\n".join(f"{agent.name} did not come online: {agent.reason or agent.state}" for agent in lost)
            )
        for agent in absent:
            if agent.reason and (news := f"{agent.name} is {agent.state}: {agent.reason}") not in told:
                told.add(news)
                tell(news, "dim")
        time.sleep(POLL_SECONDS)
