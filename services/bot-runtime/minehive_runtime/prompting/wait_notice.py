"""A bot that waits for its model says so once, since silence looks like not having heard."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

HELD_BACK_SECONDS = 3
SLOW_SECONDS = 30
WAITING = "I am waiting for my model."


class WaitNotice:
    """For one message or one goal, however many model calls it takes."""

    def __init__(self, say: Callable[[str], None], *, gives_reason: bool) -> None:
        self.say = say
        self._gives_reason = gives_reason
        self._is_said = False

    @contextmanager
    def during_call(self) -> Iterator[Callable[[str], None]]:
        """Gives a function to call with the reason whenever the brain holds the call back."""
        later = asyncio.get_running_loop().call_later
        timers = [later(SLOW_SECONDS, self._tell, "")]
        try:
            yield lambda reason: timers.append(later(HELD_BACK_SECONDS, self._tell, reason))
        finally:
            for timer in timers:
                timer.cancel()

    def _tell(self, reason: str) -> None:
        if not self._is_said:
            self._is_said = True
            self.say(f"{WAITING} {reason}" if reason and self._gives_reason else WAITING)


notice_in_hand: ContextVar[WaitNotice | None] = ContextVar("notice_in_hand", default=None)
"""None where nobody is waiting for the answer, as with a greeting."""
