"""Keeps a new bot from taking a person's name: its login would kick them, and it would get their inventory."""

import asyncio
import time
from contextlib import suppress

from minehive_game.servers.vanilla import STALE_SECONDS
from minehive_gateway.agents.directory import Directory
from minehive_proto import subjects
from minehive_proto.agents.messages import Empty
from minehive_proto.faults import Fault
from minehive_service.bus import Bus


async def refuse_if_playing(name: str, directory: Directory, bus: Bus) -> None:
    deadline = time.monotonic() + STALE_SECONDS
    while await _is_playing(name.lower(), directory, bus):
        if time.monotonic() > deadline:
            raise Fault("conflict", f"{name} is playing on the server, and a bot would kick them. Choose another name.")
        await asyncio.sleep(0.25)


async def _is_playing(key: str, directory: Directory, bus: Bus) -> bool:
    runtimes = await directory.runtimes()
    if runtimes and not any(key == agent.lower() for runtime in runtimes for agent in runtime.agents):
        with suppress(Fault):  # bots can be added while the server or the runtime is away
            fullest = max(runtimes, key=lambda runtime: len(runtime.agents))
            return key in map(str.lower, (await bus.call(subjects.PLAYERS.at(fullest.id), Empty())).names)
    return False
