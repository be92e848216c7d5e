"""The brain turns a call away while a rate limit or a pause holds. The asker waits, so it can give up or say why."""

import asyncio
from collections.abc import Callable

from minehive_proto.bus import Bus
from minehive_proto.faults import Fault
from minehive_proto.subjects import Call, Reply, Request

PATIENCE_SECONDS = 600


async def call_patiently(
    bus: Bus,
    call: Call[Request, Reply],
    request: Request,
    waiting: Callable[[str], None] = lambda _: None,
    seconds: float = PATIENCE_SECONDS,
) -> Reply:
    """`waiting` gets the reason when a wait begins, and "" when it ends."""
    clock = asyncio.get_running_loop().time
    deadline = clock() + seconds
    while True:
        try:
            return await bus.call(call, request)
        except Fault as fault:
            if fault.code != "wait" or clock() + fault.retry_seconds > deadline:
                raise
            waiting(fault.detail)
            try:
                await asyncio.sleep(fault.retry_seconds)
            finally:
                waiting("")
