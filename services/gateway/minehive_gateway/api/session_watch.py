"""Ends the stream of a browser that has signed out, at whichever gateway it did so."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from starlette.types import Message, Receive

from minehive_proto.faults import Fault

LOOK_SECONDS = 0.5


def until_signed_out(receive: Receive, is_open: Callable[[], Awaitable[bool]]) -> Receive:
    """A stream listens for its reader to leave. Once the session has ended, it is told that the reader has."""

    async def watching() -> Message:
        arrival = asyncio.ensure_future(receive())
        try:
            while not (await asyncio.wait([arrival], timeout=LOOK_SECONDS))[0]:
                with suppress(Fault):  # nobody can sign out while the database is away
                    # A query that is cancelled halfway costs its connection.
                    if not await asyncio.shield(is_open()):
                        return {"type": "http.disconnect"}
            return arrival.result()
        finally:
            arrival.cancel()

    return watching
