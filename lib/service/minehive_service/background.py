"""Background work that is neither forgotten nor silent when it fails."""

import asyncio
import logging
import threading
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from typing import Any, NoReturn, TypeVar

from minehive_proto.faults import Fault

log = logging.getLogger(__name__)

Result = TypeVar("Result")


@contextmanager
def keeping_cancellation() -> Iterator[None]:
    """On Python 3.11, `wait_for` swallows a cancellation that comes together with its result, and nats-py uses it."""
    task = asyncio.current_task()
    assert task
    before = task.cancelling()
    try:
        yield
    except Exception:
        if task.cancelling() <= before:
            raise
    if task.cancelling() > before:
        raise asyncio.CancelledError


class Tasks:
    """Unlike in a TaskGroup, one task's failure is logged and leaves the others running."""

    def __init__(self) -> None:
        self._running: set[asyncio.Task[Any]] = set()

    def __len__(self) -> int:
        return len(self._running)

    def start(self, work: Coroutine[Any, Any, Result]) -> asyncio.Task[Result]:
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._finished)
        return task

    async def cancel(self) -> None:
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)

    def _finished(self, task: asyncio.Task[Any]) -> None:
        self._running.discard(task)
        if not task.cancelled() and task.exception():
            log.error("A background task failed", exc_info=task.exception())


async def while_there(
    call: Coroutine[Any, Any, Result], is_there: Callable[[], Awaitable[object]], seconds: float
) -> Result | None:
    """Wait for a long call, asking `is_there` every `seconds`. None means that whoever should answer has gone."""
    answer = asyncio.create_task(call)
    try:
        while not (await asyncio.wait([answer], timeout=seconds))[0]:
            with suppress(Fault):  # the call goes on while the database is away
                if not await is_there():
                    break
        return answer.result() if answer.done() else None
    finally:
        answer.cancel()


class Alarm:
    """A sleep that can be cut short. A ring while nobody sleeps cuts the next one short."""

    def __init__(self) -> None:
        self._rung = asyncio.Event()

    def ring(self) -> None:
        self._rung.set()

    async def sleep(self, seconds: float) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._rung.wait()
        self._rung.clear()


async def repeat(
    work: Callable[[], Awaitable[object]], seconds: float | Callable[[], float], alarm: Alarm | None = None
) -> NoReturn:
    """Run `work` for ever. A failure is logged when it starts, not each time it recurs."""
    alarm = alarm or Alarm()
    failure = ""
    while True:
        try:
            with keeping_cancellation():
                await work()
            failure = ""
        except Exception as error:
            if repr(error) != failure:
                failure = repr(error)
                log.warning("%s: %s", work.__qualname__, error, exc_info=not isinstance(error, Fault))
        await alarm.sleep(seconds() if callable(seconds) else seconds)


async def on_daemon_thread(work: Callable[[], Result]) -> Result:
    """Unlike with `asyncio.to_thread`, work that hangs holds up neither other work nor the program's exit."""
    result = Future[Result]()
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
