"""Ends the stream of a browser that has signed out, at whichever gateway it did so."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from minehive_proto.faults import Fault

LOOK_SECONDS = 0.5


def until_signed_out(app: ASGIApp, is_open: Callable[[], Awaitable[bool]]) -> ASGIApp:
    """A stream listens for its reader to leave. Once the session has ended, it is told that the reader has."""

    async def watched(scope: Scope, receive: Receive, send: Send) -> None:
        has_ended = is_streaming = False

        async def watching() -> Message:
            nonlocal has_ended
            arrival = asyncio.ensure_future(receive())
            try:
                while not (await asyncio.wait([arrival], timeout=LOOK_SECONDS))[0]:
                    with suppress(Fault):  # nobody can sign out while the database is away
                        # A query that is cancelled halfway costs its connection.
                        if has_ended := not await asyncio.shield(is_open()):
                            return {"type": "http.disconnect"}
                return arrival.result()
            finally:
                arrival.cancel()

        async def noting(message: Message) -> None:
            nonlocal is_streaming
            is_streaming = message["type"] == "http.response.start" or message.get("more_body", False)
            await send(message)

        await app(scope, watching, noting)
        if has_ended and is_streaming:
            await send({"type": "http.response.body"})

    return watched
