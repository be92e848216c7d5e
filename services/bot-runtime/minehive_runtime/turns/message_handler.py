"""Gives words their effect, with the authority of whoever said them: a command, an everyday order or a turn."""

import asyncio
import logging
from collections.abc import Callable
from contextvars import Context, copy_context
from functools import partial

from minehive_proto import subjects
from minehive_proto.agents.command_calls import Invocation
from minehive_proto.agents.command_text import WrittenCommand, find_command, harmless
from minehive_proto.agents.messages import Answer, Caller
from minehive_proto.basics import Outcome
from minehive_proto.brain.thoughts import Thought
from minehive_proto.faults import Fault
from minehive_proto.profiles.personas import Line
from minehive_runtime.commands.catalogue import is_command, only_asks, usable_by
from minehive_runtime.commands.running import run_command, run_until_under_way
from minehive_runtime.commands.tools.finding import is_tool
from minehive_runtime.everyday.carrying_out import EverydayOrders
from minehive_runtime.everyday.hearing import Hearing, NotUnderstood, read_words, without_a_model, without_mark
from minehive_runtime.everyday.loose_arguments import with_loose_arguments
from minehive_runtime.parts import AgentParts
from minehive_runtime.prompting.asking_the_model import consult, goal_in_hand, has_model, note, topic_in_hand
from minehive_runtime.prompting.repeated_failures import RepeatedFailures
from minehive_runtime.prompting.turn_lock import CalledOff, TurnLock, TurnTicket
from minehive_runtime.prompting.wait_notice import WaitNotice, notice_in_hand
from minehive_runtime.turns.own_turns import OwnTurns
from minehive_runtime.turns.turn import Turn, model_calls

log = logging.getLogger(__name__)


class MessageHandler:
    def __init__(self, parts: AgentParts) -> None:
        self._parts = parts
        self._turn_lock = TurnLock()
        self.own_turns = OwnTurns()
        self._awaiting_tools: dict[TurnTicket, tuple[Caller, Context]] = {}
        self._everyday = EverydayOrders(parts)
        parts.arbiter.on_new_order = self._call_off
        if unknown := [name for name in parts.profile.blocked_actions if not is_command(name)]:
            names = ", ".join(unknown)
            log.warning(
                "The blocked_actions of %s name no known command: %s. A tool's name is fine.", parts.body.name, names
            )

    @property
    def is_idle(self) -> bool:
        return self._turn_lock.is_empty and self._everyday.is_idle

    async def command(self, caller: Caller, text: str, *, is_typed: bool = True) -> Outcome:
        if not (invocation := find_command(text)):
            return Outcome(
                status="refused", text="That is no command. Commands start with !, and !help all lists them."
            )
        if not is_typed:
            return await run_command(self._parts, caller, invocation)
        answer = await self._typed(caller, text, invocation, lambda _: None, Hearing())
        return answer.outcomes[-1] if answer.outcomes else Outcome(status=answer.status, text=answer.text)

    async def command_for_tool(self, caller: Caller, text: str) -> Outcome:
        """A handler's command counts as one of the turn that waits for the tool, and so does not call that off."""
        waiting = (context for whose, context in reversed(self._awaiting_tools.values()) if whose == caller)
        running = self.command(caller, text, is_typed=False)
        return await asyncio.create_task(running, context=next(waiting, copy_context()).copy())

    async def respond(
        self, caller: Caller, text: str, say: Callable[[str], None] = lambda _: None, hearing: Hearing | None = None
    ) -> Answer:
        """Raises NotUnderstood for words that need a model, if there is none."""
        parts, hearing = self._parts, hearing or Hearing()
        notice_in_hand.set(WaitNotice(say, gives_reason=caller.role != "guest"))
        parts.reflexes.heed_call()
        if invocation := find_command(text):
            return await self._typed(caller, text, invocation, say, hearing)
        reading = read_words(parts, caller.name, text, is_direct=hearing.is_direct)
        if wishes := await without_a_model(parts, reading, hearing):
            answer = await self._everyday.carry_out(caller, wishes, say, hearing)
            if wishes == reading.wishes:
                parts.tasks.start(self._tell_model(caller, text, answer))
                return answer
        if hearing.is_chorus:
            return Answer(text="", outcomes=[], status="done")
        if reading.question and not await has_model(parts):  # in a turn, the next line of chat could call this off
            raise NotUnderstood(reading)
        if caller.role != "guest":
            self._turn_lock.call_off(f"Interrupted by a new message from {caller.name}.")
        try:
            return await self.take_turn(caller, Line(role="user", content=f"{caller.name}: {text}"), say)
        except Fault as fault:
            raise NotUnderstood(reading, fault.detail) if fault.code == "no_model" else fault from None

    async def _typed(
        self, caller: Caller, text: str, command: WrittenCommand, say: Callable[[str], None], hearing: Hearing
    ) -> Answer:
        """A name that is no command may be an everyday word, as in !come."""
        parts = self._parts
        if not is_command(command.name) and not await is_tool(parts, command.name):
            reading = read_words(parts, caller.name, without_mark(text), is_direct=True)
            if reading.wishes and reading.is_sure:
                return await self._everyday.carry_out(caller, reading.wishes, say, hearing)
        invocation = with_loose_arguments(command, text, parts)
        outcome = await run_command(
            parts, caller, invocation, (lambda _: None) if hearing.is_chorus else say, is_typed=True
        )
        is_quiet = hearing.is_chorus and outcome.status == "done" and not only_asks(invocation)
        return Answer(text="" if is_quiet else outcome.text, outcomes=[outcome], status=outcome.status)

    async def _tell_model(self, caller: Caller, text: str, answer: Answer) -> None:
        """The next words may refer to these."""
        if caller.role != "guest" and await has_model(self._parts):
            await note(self._parts, caller, Line(role="user", content=f"{caller.name}: {text}"))
            await note(self._parts, caller, Line(role="assistant", content=harmless(answer.text[:500]) or "Done."))

    def _call_off(self, reason: str) -> None:
        self._turn_lock.call_off(reason)
        self._everyday.call_off(reason)

    async def take_turn(
        self,
        caller: Caller,
        news: Line,
        say: Callable[[str], None],
        calls: int | None = None,
        *,
        failures: RepeatedFailures | None = None,
        goal: str | None = None,
        thread: str | None = None,
        is_over: Callable[[], bool] = lambda: False,
    ) -> Answer:
        """Waits for the model behind the turns that are open, and calls none of them off. See OwnTurns for `thread`."""
        profile = self._parts.profile
        topic = news.content.removeprefix(f"{caller.name}: ")
        goal_in_hand.set(goal)
        topic_in_hand.set(topic)

        def remark(thought: Thought) -> None:
            assert thought.command
            shown = {"full": str(thought.command), "shortened": f"!{thought.command.name}", "none": ""}
            say(f"{thought.text} {shown[profile.show_command_syntax]}".strip())

        async def run(invocation: Invocation) -> Outcome:
            if not is_command(invocation.name):
                self._awaiting_tools[ticket] = caller, copy_context()
            try:
                return await run_until_under_way(self._parts, caller, invocation)
            finally:
                self._awaiting_tools.pop(ticket, None)

        with self._turn_lock.ticket() as ticket:
            if thread and (meanwhile := self.own_turns.news_for(thread)):
                await note(self._parts, caller, meanwhile)
            turn = Turn(
                think=partial(self._think, ticket, caller, topic),
                note=partial(note, self._parts, caller),
                run=partial(self.own_turns.run, thread, run) if thread else run,
                remark=remark,
                calls=calls or model_calls(profile.max_commands),
                failures=failures or RepeatedFailures(),
                is_over=is_over,
            )
            return await turn.take(news)

    async def _think(self, ticket: TurnTicket, caller: Caller, topic: str, news: Line) -> Thought:
        profile = self._parts.profile
        usable = {
            "commands": [each.doc for each in usable_by(caller.role, profile)],
            "blocked": profile.blocked_actions,
        }
        async with self._turn_lock.speaking:
            try:
                ticket.check()
                thought = await ticket.unless_called_off(
                    consult(self._parts, caller, subjects.THINK, topic=topic, news=news, **usable)
                )
            except CalledOff:
                await note(self._parts, caller, news)  # the turn that cut in may well refer to it
                raise
        ticket.check()
        return thought
