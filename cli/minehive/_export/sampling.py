"""Notes where each bot is and what it carries, while a run goes on."""

import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from typing import Any

from minehive._errors import Problem
from minehive._remote.api import Api

SAMPLE_SECONDS = 1
LAST_SAMPLE_SECONDS = 5
_FIELDS = {"position", "inventory", "health", "food", "action"}


@contextmanager
def sampling(url: str, token: str, take: Callable[[datetime, dict[str, Any]], None]) -> Iterator[None]:
    """`take` is called on another thread. The last sample is of the moment at which the block is left."""
    is_over, is_abandoned = threading.Event(), threading.Event()

    def sample(api: Api) -> None:
        with suppress(Problem):  # the run itself tells of an outage
            agents, now = api.agents(), datetime.now(UTC)
            for agent in agents:
                if agent.state == "online" and agent.position and not is_abandoned.is_set():
                    take(now, {"agent": agent.name} | agent.model_dump(mode="json", include=_FIELDS))

    def keep_sampling() -> None:
        with closing(Api(url, token)) as api:
            sample(api)
            while not is_over.is_set():
                is_over.wait(SAMPLE_SECONDS)
                sample(api)

    thread = threading.Thread(target=keep_sampling, daemon=True)
    thread.start()
    try:
        yield
    finally:
        is_over.set()
        thread.join(LAST_SAMPLE_SECONDS)
        is_abandoned.set()
