"""Runs commands on the server's console, one at a time."""

import asyncio
from contextlib import closing

from minehive_game.servers.rcon import Rcon, RconError, RconLogin
from minehive_proto.faults import Fault
from minehive_store.database import Database

NO_CONSOLE = (
    "This needs the server's console. Start the swarm with MINEHIVE_RCON (HOST:PORT) and MINEHIVE_RCON_PASSWORD."
)


class ServerConsole:
    def __init__(self, login: RconLogin | None, database: Database) -> None:
        self._login = login
        self._database = database
        self._turn = asyncio.Lock()

    async def run(self, command: str, seconds: float) -> str:
        """Each command has a new connection, so that none is lost on a stale one, or has to be sent twice."""
        if self._login is None:
            raise Fault("conflict", NO_CONSOLE)
        try:
            async with self._turn:
                with closing(await asyncio.to_thread(Rcon, self._login, seconds + 1)) as rcon:
                    return await self._run_alone(rcon, command)
        except RconError as error:
            raise Fault("unavailable", str(error)) from None

    async def _run_alone(self, rcon: Rcon, command: str) -> str:
        """Vanilla has one buffer for all its connections, so two copies' replies could mix."""
        printed = None
        try:
            async with self._database.transaction(locking="the server's console"):
                printed = await asyncio.to_thread(rcon.run, command)
        except Fault:  # a slow command outlasts the transaction, and has run all the same
            if printed is None:
                raise
        return printed
