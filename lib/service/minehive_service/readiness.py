"""Whether this one process can work: its event loop turns, and its bus and database answer.

While that holds, it touches a file. A health check then costs no more than a look at the file's age.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NoReturn

from minehive_service import metrics
from minehive_service.background import repeat

LOOK_SECONDS = 2

_checks: list[Callable[[], Awaitable[None]]] = []


@contextmanager
def depending_on(check: Callable[[], Awaitable[None]]) -> Iterator[None]:
    """`check` raises a Fault while the process cannot work."""
    _checks.append(check)
    try:
        yield
    finally:
        _checks.remove(check)


async def watch(ready_file: Path | None) -> NoReturn:
    async def keep_ready_file() -> None:
        began = time.monotonic()
        await asyncio.sleep(LOOK_SECONDS)
        metrics.LOOP_LAG.observe(max(0, time.monotonic() - began - LOOK_SECONDS))
        if ready_file:
            try:
                for check in list(_checks):
                    await check()
            except Exception:
                ready_file.unlink(missing_ok=True)
                raise
            ready_file.touch()

    if ready_file:  # a restarted container still has its files
        ready_file.unlink(missing_ok=True)
    await repeat(keep_ready_file, 0)
