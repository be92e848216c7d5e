"""Notices a model that keeps failing."""

from collections import Counter

from minehive_proto.agents.command_calls import Invocation
from minehive_proto.basics import Outcome
from minehive_proto.profiles.profile import command_key

SAME_FAILURES = 3
FAILURES_IN_A_ROW = 8


class RepeatedFailures:
    def __init__(self) -> None:
        self._failures: Counter[tuple[str, str]] = Counter()
        self._in_a_row = 0

    def record(self, command: Invocation, outcome: Outcome) -> int:
        """How often this command has now failed in this way. A failure that says something new is progress."""
        if outcome.status in ("done", "interrupted"):
            self._in_a_row = 0
            return 0
        self._in_a_row += 1
        key = (command_key(command.name), outcome.text)
        self._failures[key] += 1
        return self._failures[key]

    @property
    def is_stuck(self) -> bool:
        return self._in_a_row >= FAILURES_IN_A_ROW or max(self._failures.values(), default=0) >= SAME_FAILURES
