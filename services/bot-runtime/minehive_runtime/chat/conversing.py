"""One bot's side of the game's chat."""

from collections.abc import Sequence

from minehive_proto import subjects
from minehive_proto.agents import Peer, Speaker
from minehive_proto.basics import MAX_TEXT_CHARACTERS, new_id
from minehive_proto.bus import Bus
from minehive_proto.events import Event
from minehive_proto.faults import Fault
from minehive_proto.logs import trace_id
from minehive_proto.tasks import Tasks
from minehive_runtime.chat.lines import public_lines, whisper_lines
from minehive_runtime.chat.listening import answerers
from minehive_runtime.chat.pacing import ChatQueue
from minehive_runtime.frames import Heard
from minehive_runtime.mind import Mind
from minehive_runtime.session import Session


class Conversing:
    def __init__(self, session: Session, mind: Mind, bus: Bus, tasks: Tasks) -> None:
        self.queue = ChatQueue()
        self._session = session
        self._mind = mind
        self._bus = bus
        self._tasks = tasks
        self._told_of_no_model = False

    def hear(self, heard: Heard, swarm: Sequence[Peer]) -> None:
        if heard.bot in answerers(heard.name, heard.text, heard.bot if heard.whisper else None, swarm):
            self._tasks.start(self._answer(heard))

    async def _answer(self, heard: Heard) -> None:
        trace_id.set(new_id())
        self._session.muted = False
        facts = {"agent": heard.bot, "player": heard.name, "text": heard.text, "whisper": heard.whisper}
        await self._bus.announce(Event(type="agent.heard", data=facts))
        try:
            caller = await self._bus.call(subjects.IDENTIFY, Speaker(name=heard.name, uuid=heard.uuid))
            answer = await self._mind.respond(caller, heard.text, lambda remark: self._reply(heard, remark))
            self._reply(heard, answer.text)
        except Fault as fault:
            if fault.code == "model_failed":  # a provider's own words are for the operator, not for every player
                self._reply(heard, "My model failed. The brain's log has the cause.")
            elif fault.code != "no_model" or not self._told_of_no_model:
                self._reply(heard, fault.detail)
            self._told_of_no_model |= fault.code == "no_model"

    def _reply(self, heard: Heard, text: str) -> None:
        if self._session.muted:
            return
        profile = self._session.lease.profile
        whisper = heard.whisper or not profile.chat_ingame or bool(profile.only_chat_with)
        text = text[:MAX_TEXT_CHARACTERS]
        if lines := whisper_lines(heard.name, text) if whisper else public_lines(text):
            self.queue.add(lines)
            facts = {"agent": heard.bot, "player": heard.name, "text": text, "whisper": whisper}
            self._tasks.start(self._bus.announce(Event(type="agent.said", data=facts)))
