"""Bots that are about to leave a server for good tidy up first."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

from minehive._console import tell
from minehive._errors import Problem
from minehive._remote.api import Api
from minehive_proto.agents.overview import ModeView

# A bot closes no shaft that another is still in, so each looks once more when all are out.
ROUNDS = 2


def tidy_up(api: Api, names: Sequence[str]) -> None:
    """The goal's result stands, whatever happens here."""
    pool = ThreadPoolExecutor(len(names))
    try:
        with suppress(KeyboardInterrupt):
            if tidy := [name for name in names if _is_tidy(api, name)]:
                tell("Tidying up. Ctrl-C leaves the land as it is.")
                undone = sum(sum(pool.map(partial(_tidy, api), tidy)) for _ in range(ROUNDS))
                tell(f"Blocks put right: {undone}.")
    except Problem as problem:
        tell(f"The bots could not tidy up. {problem}", "yellow")
    finally:
        pool.shutdown(wait=False)


def _is_tidy(api: Api, name: str) -> bool:
    modes = api.ask(list[ModeView], "GET", f"/v1/agents/{name}/modes")
    return any(mode.name == "tidying" and mode.on for mode in modes)


def _tidy(api: Api, name: str) -> int:
    outcome = api.command(name, "!tidy")
    if outcome.status != "done":
        tell(f"{name}: {outcome.text}", "yellow")
    return int(outcome.data.get("undone", 0))
