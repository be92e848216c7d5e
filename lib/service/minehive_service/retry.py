"""The brain turns a call away while a rate limit or a pause holds. The asker waits, so it can give up or say why."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

from minehive_proto.calls import Call, Reply, Request
from minehive_proto.faults import Fault
from minehive_service.bus import Bus

PATIENCE_SECONDS = 600

Result = TypeVar("Result")


async def call_patiently(
    bus: Bus,
    call: Call[Request, Reply],
    request: Request,
    waiting: Callable[[str], None] = lambda _: None,
    seconds: float = PATIENCE_SECONDS,
) -> Reply:
    return await retry_waits(lambda: bus.call(call, request), waiting, seconds)


async def retry_waits(
    attempt: Callable[[], Awaitable[Result]],
    waiting: Callable[[str], None] = lambda _: None,
    seconds: float = PATIENCE_SECONDS,
) -> Result:
    """`waiting` gets the reason when a wait begins, and "" when it ends."""
    clock = asyncio.get_running_loop().time
    deadline = clock() + seconds
    while True:
        try:
            return await attempt()
        except Fault as fault:
            if fault.code != "wait" or clock() + fault.retry_seconds > deadline:
                raise
            waiting(fault.detail)
            try:
                await asyncio.sleep(fault.retry_seconds)
            finally:
                waiting("")
