"""A service that works on a long call gives signs of it, so that nobody waits for minutes on one that has died."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import nats.errors
from nats.aio.client import Client
from nats.aio.msg import Msg

from minehive_proto.faults import Fault

SIGN_SECONDS = 5.0
SILENCE_SECONDS = 30.0


@asynccontextmanager
async def expecting_signs(client: Client, service: str) -> AsyncIterator[str]:
    """Yields the inbox for them. The block ends with a Fault once they stay away."""
    clock = asyncio.get_running_loop().time
    silence = asyncio.timeout(SILENCE_SECONDS)

    async def wait_on(_: Msg) -> None:
        with suppress(RuntimeError):  # the wait is already over
            silence.reschedule(clock() + SILENCE_SECONDS)

    inbox = await client.subscribe(client.new_inbox(), cb=wait_on)
    try:
        async with silence:
            yield inbox.subject
    except TimeoutError:
        if not silence.expired():
            raise
        raise Fault("unavailable", f"The {service} service stopped before it answered. Check its log.") from None
    finally:
        with suppress(nats.errors.Error):
            await inbox.unsubscribe()


async def give_signs(client: Client, inbox: str, work: asyncio.Task[None]) -> None:
    while not (await asyncio.wait([work], timeout=SIGN_SECONDS))[0]:
        with suppress(nats.errors.Error):
            await client.publish(inbox)
