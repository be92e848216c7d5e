"""Tells the admins who are in the game of the calls that modify, by whisper."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress

from minehive_proto import subjects
from minehive_proto.agents.messages import Empty
from minehive_proto.faults import Fault
from minehive_proto.tools.calls import LoggedCall
from minehive_runtime.body_link.safe_lines import whisper_lines
from minehive_runtime.parts import AgentParts
from minehive_service.background import Tasks

# For each watcher. Lines are scarce: a bot that sends more than one a second is kicked.
SECONDS_PER_WHISPER = 3
MAX_DIGEST_CHARACTERS = 200
MAX_KINDS_OF_CALL = 50

Whisper = Callable[[str], Awaitable[int]]
"""Tells every watcher, and returns how many they are."""


class CallAnnouncer:
    """Tells of the first call at once, and of those that follow in one line after a pause."""

    def __init__(self, tasks: Tasks) -> None:
        self._tasks = tasks
        self._untold: Counter[str] = Counter()
        self._total = 0
        self._whisper: Whisper | None = None

    def add(self, call: LoggedCall, whisper: Whisper) -> None:
        self._untold[_words(call)] += 1
        if len(self._untold) > MAX_KINDS_OF_CALL:
            del self._untold[next(iter(self._untold))]
        self._total += 1
        if self._whisper is None:
            self._tasks.start(self._cry())
        self._whisper = whisper

    async def _cry(self) -> None:
        try:
            while self._total and self._whisper:
                text = _digest(self._untold, self._total)
                self._untold, self._total = Counter(), 0
                await asyncio.sleep(SECONDS_PER_WHISPER * await self._whisper(text))
        finally:
            self._whisper = None


async def whisper_to_admins(parts: AgentParts, text: str) -> int:
    """Neither !stfu nor a private profile stops it: an operator must not be able to hide a call."""
    watchers = []
    with suppress(Fault):
        admins = {name.lower() for name in (await parts.bus.call(subjects.ADMINS, Empty())).names}
        watchers = [name for name in parts.body.senses.players if name.lower() in admins - {parts.body.name.lower()}]
    for watcher in watchers:
        parts.voice.queue.add(whisper_lines(watcher, text))
    return len(watchers)


def _words(call: LoggedCall) -> str:
    """Without arguments or reply: on an offline-mode server, anyone can log in under an admin's name."""
    through = f" through {call.agent}" if call.agent else ""
    return f"{call.caller.name} ran {call.tool}{through} ({call.status})"


def _digest(untold: Counter[str], total: int) -> str:
    """The latest calls that fit, and the number of the others."""
    told: list[str] = []
    for words, count in reversed(untold.items()):
        entry = words if count == 1 else f"{words} {count} times"
        if told and len("; ".join([*told, entry])) > MAX_DIGEST_CHARACTERS:
            break
        told.insert(0, entry)
        total -= count
    return f"[tools] {'; '.join(told)}{f'; and {total} more' if total else ''}"
