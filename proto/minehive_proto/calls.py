"""How a subject is declared: as a call that one service answers, or as a signal."""

import re
from dataclasses import dataclass, replace
from typing import Generic, Self, TypeVar

from minehive_proto.basics import Message
from minehive_proto.faults import Fault

Request = TypeVar("Request", bound=Message)
Reply = TypeVar("Reply", bound=Message)

ORDER_SECONDS = 900.0
# A local model may have to be loaded, and to serve others first.
MODEL_SECONDS = 400.0


@dataclass(frozen=True)
class Call(Generic[Request, Reply]):
    """A request that one copy of a service answers."""

    subject: str
    request: type[Request]
    reply: type[Reply]
    summary: str
    seconds: float = 5.0
    stops_unheard: bool = False
    """Like a model call, it stops when its caller no longer waits."""

    @property
    def is_abandonable(self) -> bool:
        """A model call stops when its caller no longer waits: it would hold up the next, and change the memory."""
        return self.stops_unheard or self.seconds == MODEL_SECONDS

    def at(self, runtime: str | None) -> Self:
        if runtime is None or not re.fullmatch("[a-z0-9]+", runtime):
            raise Fault("unavailable", "No runtime hosts this agent yet. Try again once it is online.")
        return replace(self, subject=self.subject.format(runtime=runtime))


@dataclass(frozen=True)
class Signal:
    """An empty hint to every listener that there is something to look at. It may be lost."""

    subject: str
    summary: str
