"""Runs blocking handlers beside the event loop."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

T = TypeVar("T")


async def in_thread(work: Callable[[], T]) -> T:
    """Unlike with `asyncio.to_thread`, work that hangs holds up neither other work nor the program's exit."""
    result = Future[T]()
    result.set_running_or_notify_cancel()

    def run() -> None:
        try:
            result.set_result(work())
        except BaseException as error:
            # A future cannot carry StopIteration, and SystemExit would end the loop.
            is_plain = isinstance(error, Exception) and not isinstance(error, StopIteration)
            result.set_exception(error if is_plain else RuntimeError(repr(error)))

    threading.Thread(target=run, daemon=True).start()
    return await asyncio.wrap_future(result)
