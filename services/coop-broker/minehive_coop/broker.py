"""What the levels of cooperation work with."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any

from minehive_coop.crew import Crew
from minehive_coop.settings import Settings
from minehive_coop.solver import Solver
from minehive_coop.sweep_pace import SweepPace
from minehive_proto.agents.messages import Caller, Member
from minehive_proto.cooperation.talk import ASK_MODEL, Choice, Question, QuestionFor
from minehive_proto.faults import Fault
from minehive_service.background import Tasks
from minehive_service.bus import Bus
from minehive_store.database import Database


@dataclass(frozen=True)
class Incoming:
    """A chat form from a player or a foreign bot, whole and with any shorthand expanded."""

    sender: Caller
    bot: Member
    """The one addressed, or else the one that listens for the swarm."""
    rest: str
    """What follows `KEYWORD:`."""
    whisper: bool


@dataclass(frozen=True)
class Broker:
    settings: Settings
    database: Database
    bus: Bus
    crew: Crew
    solver: Solver
    policies: dict[str, Any]
    """What the user's policy file defines, by name."""
    tasks: Tasks = field(default_factory=Tasks)
    """For sweeps and other background work. They end with the service."""
    pace: SweepPace = field(default_factory=SweepPace)
    forms: dict[str, Callable[[Incoming], Awaitable[None]]] = field(default_factory=dict)
    """The handler of each keyword. The sentence of a Fault that it raises is said to the sender."""

    async def ask_model(self, bot: Member, caller: Caller, question: Question, seconds: float) -> Choice | None:
        """None if the bot has no model, or it fails, is late or picks nothing: the caller's own rule then holds."""
        request = QuestionFor(agent=bot.ref, caller=caller, question=question)
        try:
            async with asyncio.timeout(seconds):  # which, unlike the call's own deadline, abandons the model call
                answer = await self.bus.call(ASK_MODEL.at(bot.runtime), request)
        except (Fault, TimeoutError):
            return None
        return answer if answer.choice else None
