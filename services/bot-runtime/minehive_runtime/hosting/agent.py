"""The parts of one agent, wired together."""

import time
from collections.abc import Callable

from minehive_proto.agents.messages import AgentReport, Lease, Vitals
from minehive_proto.cooperation.claims import MAX_NAME_CHARACTERS, Target
from minehive_proto.events import Event
from minehive_runtime.body_link.arbiter import Arbiter
from minehive_runtime.body_link.frames import Death
from minehive_runtime.body_link.orders import Order
from minehive_runtime.body_link.remote_body import RemoteBody
from minehive_runtime.chat.answering import ChatAnswerer
from minehive_runtime.chat.found_items import FoundItems
from minehive_runtime.login.session import Session
from minehive_runtime.modes.catalogue import MODES
from minehive_runtime.modes.reflexes import Reflexes
from minehive_runtime.parts import AgentParts
from minehive_runtime.settings import Settings
from minehive_runtime.speech.voice import Voice
from minehive_runtime.steps.runner import StepRunner
from minehive_runtime.turns.message_handler import MessageHandler
from minehive_runtime.turns.unprompted_turns import UnpromptedTurns
from minehive_service.background import Tasks
from minehive_service.bus import Bus
from minehive_service.roster_copy import RosterCopy


class Agent:
    def __init__(
        self,
        lease: Lease,
        roster: RosterCopy,
        bus: Bus,
        settings: Settings,
        send: Callable[[Order], None],
        changed: Callable[[], None],
    ) -> None:
        self._tasks = Tasks()
        self._arbiter = Arbiter()
        self._busy_at = time.monotonic()
        self.body = RemoteBody(lease.name, send)
        self.body.senses = self.body.senses.model_copy(update={"kept": lease.notes.kept})
        self.session = Session(lease, roster, self.body, bus, settings, changed)
        self.body.marks = lease.notes.marks
        self.body.on_marks = lambda marks: self.session.notebook.update(marks=marks)
        self._reflexes = Reflexes(
            self.body, self._arbiter, self._tasks, self.session, lambda now: self.hive.reserved(now), MODES
        )
        self._voice = Voice(self.session, self.body, bus, self._tasks)
        parts = AgentParts(self.session, self.body, self._arbiter, self._reflexes, self._voice, bus, self._tasks)
        self.parts = parts
        self.hive: StepRunner = StepRunner(parts)
        self.messages = MessageHandler(parts)
        self._found = FoundItems(parts)
        self.chat = ChatAnswerer(parts, self.messages)
        self.body.on_urgent_sense = lambda: self._reflexes.tick(time.monotonic())
        self.body.on_server_command = lambda line: self._voice.queue.add([line])
        self.session.on_arrival = self._voice.wear_skin
        self._reflexes.on_act = self._voice.narrate
        self._reflexes.on_death = self._announce_death
        self._tasks.start(UnpromptedTurns(parts, self.messages).run())
        self._tasks.start(self.session.run())
        self._tasks.start(self.session.notebook.keep_saved())

    def tick(self, now: float) -> None:
        self._arbiter.tick(now)
        self._reflexes.tick(now)
        if self._is_busy:
            self._busy_at = now
        if self.body.online:
            self._found.tick(now)
            for line in self._voice.queue.due(now):
                self.body.chat(line)

    @property
    def idle_seconds(self) -> float | None:
        """None while it has something in hand."""
        return None if self._is_busy else time.monotonic() - self._busy_at

    @property
    def _is_busy(self) -> bool:
        return bool(self.hive.unstored or not self.messages.is_idle or self._reflexes.doing)

    def wants(self) -> list[Target]:
        """Its intent, which is the job in hand, and its claims."""
        targets = self.body.holdings.targets
        if job := self._arbiter.job:
            words = [job.label.removeprefix("!"), *sorted(item for item in job.items if item not in job.label)]
            targets.insert(0, Target(kind="intent", name=" ".join(words)[:MAX_NAME_CHARACTERS]))
        return targets

    def vitals(self) -> Vitals:
        senses = self.body.senses
        return Vitals(
            position=senses.position,
            health=senses.health,
            food=senses.food,
            inventory=senses.inventory,
            action=self._reflexes.doing,
            waiting=self.session.waiting,
        )

    def report(self) -> AgentReport:
        session = self.session
        return AgentReport(
            name=session.lease.name,
            epoch=session.lease.epoch,
            state=session.state,
            reason=session.reason,
            vitals=self.vitals(),
            steps=list(self.hive.unstored),
            holdup=self.hive.holdup,
            way_home=session.notebook.notes.way_home,
            is_crossing=self._reflexes.is_crossing,
        )

    def _announce_death(self, death: Death, action: str | None) -> None:
        bot, place = self.body.name, death.position
        facts = {"agent": bot, "cause": death.cause or f"{bot} died", "action": action, "dimension": place.dimension}
        event = Event(type="agent.died", data=facts | {"position": place.model_dump()})
        self._tasks.start(self.parts.bus.announce(event))

    async def close(self) -> None:
        self._reflexes.is_closed = True
        self._arbiter.stop(f"{self.body.name} was stopped.")
        await self._tasks.cancel()
