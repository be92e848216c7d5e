"""Which trial was being played at a moment."""

import bisect
from datetime import datetime


class TrialTimes:
    """A trial lasts from the start of its set-up to the start of the next, so what comes late still counts for it."""

    def __init__(self) -> None:
        self._starts: list[tuple[datetime, dict[str, object]]] = []

    def begin(self, task: str, number: int, moment: datetime) -> None:
        self._starts.append((moment, {"task": task, "trial": number}))

    def at(self, moment: datetime) -> dict[str, object]:
        """Nothing in a run without tasks."""
        index = bisect.bisect_right(self._starts, moment, key=lambda start: start[0])
        return self._starts[max(index - 1, 0)][1] if self._starts else {}
