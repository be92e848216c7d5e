"""What one bot says in the game's chat."""

import time

from minehive_game.words.hiding import without_coordinates
from minehive_proto.basics import MAX_TEXT_CHARACTERS
from minehive_proto.cooperation.talk import Utterance
from minehive_proto.events import Event
from minehive_runtime.body_link.remote_body import RemoteBody
from minehive_runtime.body_link.safe_lines import form_lines, public_lines, whisper_lines
from minehive_runtime.login.session import Session
from minehive_runtime.speech.chat_queue import ChatQueue
from minehive_service.background import Tasks
from minehive_service.bus import Bus

NARRATION_SECONDS = 10
MIRROR_BACKLOG = 3


class Voice:
    def __init__(self, session: Session, body: RemoteBody, bus: Bus, tasks: Tasks) -> None:
        self.queue = ChatQueue()
        self._session = session
        self._body = body
        self._bus = bus
        self._tasks = tasks
        self._narrates_at = 0.0

    @property
    def _is_private(self) -> bool:
        profile = self._session.lease.profile
        return not profile.chat_ingame or bool(profile.only_chat_with)

    def reply(self, player: str, text: str, *, whisper: bool) -> None:
        is_confidential = without_coordinates(text) != text and self._has_bystanders(player)
        self._say(player, text, whisper=whisper or self._is_private or is_confidential)

    def _has_bystanders(self, player: str) -> bool:
        swarm = self._session.roster.latest
        return any(name != player and not swarm.named(name) for name in self._body.senses.players)

    def announce(self, text: str) -> None:
        """Speak unasked. Anyone may be listening, so only whispers keep their coordinates."""
        if not self._is_private:
            self._say(None, without_coordinates(text), whisper=False)
        for player in self._session.lease.profile.only_chat_with:
            self._say(player.strip(), text, whisper=True)

    def say_form(self, said: Utterance) -> None:
        if said.may_be_dropped and (self._is_private or self._session.muted or len(self.queue) > MIRROR_BACKLOG):
            return
        is_for_confidants = said.target is None and self._is_private
        for target in self._session.lease.profile.only_chat_with if is_for_confidants else [said.target]:
            self.queue.add(form_lines(target, said.form, whisper=said.whisper or self._is_private))

    def narrate(self, mode: str) -> None:
        now = time.monotonic()
        if self._session.lease.profile.narrate_behavior and now >= self._narrates_at:
            self._narrates_at = now + NARRATION_SECONDS
            self.announce(f"({mode.replace('_', ' ')})")

    def wear_skin(self) -> None:
        if skin := self._session.lease.profile.skin:
            self.queue.add([f"/skin set URL {skin.model} {skin.path}"])

    def _say(self, player: str | None, text: str, *, whisper: bool) -> None:
        text = text[:MAX_TEXT_CHARACTERS]
        lines = whisper_lines(player or "", text) if whisper else public_lines(text)
        if lines and not self._session.muted:
            self.queue.add(lines)
            facts = {"agent": self._session.lease.name, "player": player, "text": text, "whisper": whisper}
            self._tasks.start(self._bus.announce(Event(type="agent.said", data=facts)))
