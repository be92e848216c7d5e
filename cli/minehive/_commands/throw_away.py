"""A swarm of which nothing but the logs is kept."""

import random
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import replace

from minehive import _settings
from minehive._console import tell
from minehive._export.folder import Export
from minehive._home.home import Home
from minehive._inputs.team import Bot
from minehive._launcher.swarm import LaunchedSwarm, Options, State, running_swarm
from minehive._processes.private_files import new_secret


def seeded(options: Options) -> Options:
    if options.server is None and options.origin is None and options.seed is None:
        options = replace(options, seed=random.randrange(1_000_000))
        tell(f"The practice world has --seed {options.seed}.")
    return options


@contextmanager
def throw_away_swarm(
    options: Options, export: Export | None, bots: Sequence[Bot], minecraft: str
) -> Iterator[LaunchedSwarm]:
    options = seeded(options)
    token = _settings.token() or new_secret()
    rcon_password = _settings.text("MINEHIVE_RCON_PASSWORD") or new_secret()
    with (
        Home().throw_away_state() as (folder, logs),
        running_swarm(options, State(folder, logs, lasting=False, token=token, rcon_password=rcon_password)) as swarm,
        export.at_the_end(swarm, options, bots, minecraft) if export else nullcontext(),
    ):
        yield swarm
