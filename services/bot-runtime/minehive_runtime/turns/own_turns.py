"""A bot's goal and its talks with other bots are one mind: they take turns, and each knows what the others did."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass

from minehive_proto.agents.command_calls import Invocation
from minehive_proto.agents.command_text import harmless
from minehive_proto.basics import Outcome
from minehive_proto.profiles.personas import Line
from minehive_proto.profiles.profile import command_key
from minehive_runtime.commands.catalogue import is_command, only_asks

# No bot can have this name.
GOAL = "its goal"
MOST_TOLD = 6
CHARACTERS_TOLD = 400
SAME_WISH_SECONDS = 60

_HAND_OVERS = ("request", "offer", "giveplayer")


@dataclass(frozen=True)
class _Deed:
    thread: str
    command: Invocation
    outcome: Outcome
    at: float
    known_to: set[str]


class OwnTurns:
    """A thread is the bot's goal, or its talk with one other bot. The model has a conversation for each."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._lock = asyncio.Lock()
        self._wanted_by = 0
        self._deeds: deque[_Deed] = deque(maxlen=MOST_TOLD)
        self._hand_overs: dict[tuple[str, ...], _Deed] = {}

    @property
    def is_awaited(self) -> bool:
        """Whether a second turn waits for the one in hand, which should then end after its command."""
        return self._wanted_by > 1

    @asynccontextmanager
    async def one_at_a_time(self) -> AsyncIterator[None]:
        self._wanted_by += 1
        try:
            async with self._lock:
                yield
        finally:
            self._wanted_by -= 1

    def news_for(self, thread: str) -> Line | None:
        """What the other threads have done since this one last heard."""
        unheard = [deed for deed in self._deeds if thread not in deed.known_to]
        for deed in unheard:
            deed.known_to.add(thread)
        told = [f"{str(deed.command)[1:]} ({deed.outcome.status}): {deed.outcome.text}" for deed in unheard]
        lines = (f"Meanwhile you ran {harmless(each[:CHARACTERS_TOLD])}" for each in told)
        return Line(role="system", content="\n".join(lines)) if told else None

    async def run(self, thread: str, run: Callable[[Invocation], Awaitable[Outcome]], command: Invocation) -> Outcome:
        """A hand-over that another thread has just brought about is not made a second time."""
        wish = (command_key(command.name), *" ".join(command.words or []).lower().split())
        since = self._clock() - SAME_WISH_SECONDS
        self._hand_overs = {each: deed for each, deed in self._hand_overs.items() if deed.at > since}
        if (earlier := self._hand_overs.get(wish)) and earlier.thread != thread:
            return Outcome(status="done", text=f"Not run again, as you have just done that. {earlier.outcome.text}")
        outcome = await run(command)
        if is_command(command.name) and not only_asks(command):
            self._deeds.append(deed := _Deed(thread, command, outcome, self._clock(), {thread}))
            if wish[0] in _HAND_OVERS and outcome.status == "done":
                self._hand_overs[wish] = deed
        return outcome
