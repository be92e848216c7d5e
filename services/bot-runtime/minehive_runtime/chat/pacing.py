"""The one queue for a bot's chat and server commands."""

import logging
from collections import deque

log = logging.getLogger(__name__)

# Vanilla kicks at the 10th line of a burst and forgives one a second, or fewer while it lags.
BURST = 5
SECONDS_PER_LINE = 1.3
MAX_WAITING = 100


class ChatQueue:
    def __init__(self) -> None:
        self._lines: deque[str] = deque()
        self._forgiven_at = 0.0

    def __len__(self) -> int:
        return len(self._lines)

    def add(self, lines: list[str]) -> None:
        if len(self._lines) + len(lines) > MAX_WAITING:
            log.warning("Dropped a message: %d chat lines are already waiting.", len(self._lines))
        else:
            self._lines.extend(lines)

    def due(self, now: float) -> list[str]:
        lines = []
        while self._lines and self._forgiven_at - now <= (BURST - 1) * SECONDS_PER_LINE:
            self._forgiven_at = max(self._forgiven_at, now) + SECONDS_PER_LINE
            lines.append(self._lines.popleft())
        return lines
