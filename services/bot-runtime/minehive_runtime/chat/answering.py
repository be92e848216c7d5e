"""Answers what one bot hears in the game's chat."""

import logging
import time
from contextlib import suppress
from functools import partial

from minehive_game.words.hiding import without_coordinates
from minehive_proto import subjects
from minehive_proto.agents.command_text import find_command
from minehive_proto.agents.messages import ALL_STOPPED, Caller, Roster, Speaker
from minehive_proto.basics import new_id
from minehive_proto.cooperation.forms import Form, read_form
from minehive_proto.cooperation.talk import HEARD_FORM, HeardForm
from minehive_proto.events import Event
from minehive_proto.faults import Fault
from minehive_proto.headers import trace_id
from minehive_proto.profiles.profile import command_key
from minehive_runtime.body_link.frames import Heard, SystemLine
from minehive_runtime.chat.long_forms import FormJoiner
from minehive_runtime.chat.open_orders import OpenOrders
from minehive_runtime.chat.system_lines import WHY_UNHEARD, as_chat, looks_like_chat
from minehive_runtime.chat.who_answers import answerers, calls_everyone, listens_to, names
from minehive_runtime.commands.catalogue import is_command
from minehive_runtime.everyday.hearing import Hearing, NotUnderstood, read_words, without_mark
from minehive_runtime.parts import AgentParts
from minehive_runtime.turns.message_handler import MessageHandler

log = logging.getLogger(__name__)

BUDGET_REMINDER_SECONDS = 60
# These are said to everyone, so a guest need not name a bot in them. None of them leads to a model call.
BROADCASTS = ("CLAIM", "RELEASE", "INTENT", "BALLOT")
# They concern the whole swarm, whichever bot is told.
_DONE_ONCE = ("task", "hive", "help", "protect", "sharechest", "callvote")


class ChatAnswerer:
    def __init__(self, parts: AgentParts, messages: MessageHandler) -> None:
        self._parts = parts
        self._messages = messages
        self._joiner = FormJoiner()
        self._orders = OpenOrders(parts)
        self._told_of_no_model = False
        self._reminds_guests_at = 0.0

    def hear(self, heard: Heard, swarm: Roster) -> None:
        if (text := self._joiner.add(heard.name, heard.text, time.monotonic())) is None:
            return
        form = read_form(text)
        if form and swarm.named(form.keyword):
            form = None  # "Andy: come here"
        addressed = heard.bot if heard.whisper else form.target if form else None
        if swarm.named(heard.name):
            return
        is_for_all = not (addressed or form) and self._is_for_all(heard.name, text)
        if heard.bot in (bots := answerers(heard.name, text, addressed, swarm, is_for_all=is_for_all)):
            is_named = bool(addressed) or names(text, heard.bot)
            hearing = Hearing(is_direct=bool(addressed), is_chorus=not is_named and heard.bot != bots[0])
            heard = heard.model_copy(update={"text": text})
            self._parts.tasks.start(self._answer(heard, form, hearing, is_named=is_named))

    def _is_for_all(self, speaker: str, text: str) -> bool:
        """Who shouts "stop" has no time to say whom it means. "Hello all" needs only one answer."""
        if (command := find_command(text)) and is_command(command.name):
            return calls_everyone(text[: command.start]) and command_key(command.name) not in _DONE_ONCE
        wishes = read_words(self._parts, speaker, without_mark(text), is_direct=False).wishes
        return bool(wishes) and (calls_everyone(text) or [wish.kind for wish in wishes] == ["stop"])

    def overhear(self, line: SystemLine, swarm: Roster, told: set[str]) -> None:
        """`told` holds the players whom any bot of this runtime has told why they are not heard."""
        player, bot = line.first_named, swarm.named(line.bot)
        is_listened_to = bot and listens_to(bot, player) and not swarm.named(player)
        if heard := as_chat(line, self._parts.profile):
            self.hear(heard, swarm)
        elif is_listened_to and player not in told and looks_like_chat(line):
            told.add(player)
            self._parts.tasks.start(self._explain_silence(player, told))

    async def _explain_silence(self, player: str, told: set[str]) -> None:
        """A guest could not mend it, and is not bothered."""
        with suppress(Fault):
            if (await self._parts.bus.call(subjects.IDENTIFY, Speaker(name=player, uuid=None))).role != "guest":
                log.warning("%s is not heard: the server sends chat as system messages. Set chat_patterns.", player)
                self._parts.session.muted = False
                self._parts.voice.reply(player, WHY_UNHEARD, whisper=True)
                return
        told.discard(player)

    async def _answer(self, heard: Heard, form: Form | None, hearing: Hearing, *, is_named: bool) -> None:
        def reply(text: str) -> None:
            self._parts.voice.reply(heard.name, text, whisper=heard.whisper)

        trace_id.set(new_id())
        halts = self._parts.arbiter.halts
        facts = {"agent": heard.bot, "player": heard.name, "text": heard.text, "whisper": heard.whisper}
        await self._parts.bus.announce(Event(type="agent.heard", data=facts))
        caller = Caller(name=heard.name, role="guest")
        try:
            caller = await self._parts.bus.call(subjects.IDENTIFY, Speaker(name=heard.name, uuid=heard.uuid))
            said = HeardForm(bot=heard.bot, sender=caller, line=heard.text, whisper=heard.whisper)
            if caller.role == "guest" and not is_named:
                if form and form.keyword in BROADCASTS:
                    with suppress(Fault):  # "claim: this hill is mine" was not meant for us
                        await self._parts.bus.call(HEARD_FORM, said)
                return None
            self._parts.session.muted = False
            if halts != self._parts.arbiter.halts:  # while the speaker was being looked up
                return reply(ALL_STOPPED)
            if form and (await self._parts.bus.call(HEARD_FORM, said)).is_form:
                return None
            await self._orders.carry_out(heard, partial(self._messages.respond, caller, heard.text, hearing=hearing))
        except NotUnderstood as unread:
            told = self._told_of_no_model
            self._told_of_no_model = told or not unread.is_about_an_item
            is_meant = (is_named and caller.role != "guest") or unread.is_about_an_item
            reply(unread.detail if not told else unread.question if is_meant else "")
        except Fault as fault:
            if not hearing.is_chorus:
                reply(self._complaint(caller, fault))

    def _complaint(self, caller: Caller, fault: Fault) -> str:
        """Nothing, for a fault that lasts and has been told: repeating it would fill the chat."""
        if caller.role == "guest" and fault.code == "over_budget":
            if time.monotonic() < self._reminds_guests_at:
                return ""
            self._reminds_guests_at = time.monotonic() + BUDGET_REMINDER_SECONDS
        # A provider's own words are for the operator.
        if caller.role == "guest" and fault.code in ("model_failed", "bad_account"):
            return "My model failed. The brain's log has the cause."
        return without_coordinates(fault.detail) if caller.role == "guest" else fault.detail
