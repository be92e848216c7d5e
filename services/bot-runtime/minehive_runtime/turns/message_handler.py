"""Gives words their effect, with the authority of whoever said them: a command runs, anything else starts a turn."""

import asyncio
import logging
from collections.abc import Callable
from contextvars import Context, copy_context
from functools import partial

from minehive_proto import subjects
from minehive_proto.agents.command_calls import Invocation
from minehive_proto.agents.command_text import find_command
from minehive_proto.agents.messages import Answer, Caller
from minehive_proto.basics import Outcome
from minehive_proto.brain.thoughts import Thought
from minehive_proto.profiles.personas import Line
from minehive_runtime.commands.catalogue import is_command, usable_by
from minehive_runtime.commands.running import run_command, run_until_under_way
from minehive_runtime.parts import AgentParts
from minehive_runtime.prompting.asking_the_model import consult, goal_in_hand, note, topic_in_hand
from minehive_runtime.prompting.repeated_failures import RepeatedFailures
from minehive_runtime.prompting.wait_notice import WaitNotice, notice_in_hand
from minehive_runtime.turns.own_turns import OwnTurns
from minehive_runtime.turns.turn import Turn, model_calls
from minehive_runtime.turns.turn_lock import CalledOff, TurnLock, TurnTicket

log = logging.getLogger(__name__)


class MessageHandler:
    def __init__(self, parts: AgentParts) -> None:
        self._parts = parts
        self._turn_lock = TurnLock()
        self.own_turns = OwnTurns()
        self._awaiting_tools: dict[TurnTicket, tuple[Caller, Context]] = {}
        parts.arbiter.on_new_order = self._turn_lock.call_off
        if unknown := [name for name in parts.profile.blocked_actions if not is_command(name)]:
            names = ", ".join(unknown)
            log.warning(
                "The blocked_actions of %s name no known command: %s. A tool's name is fine.", parts.body.name, names
            )

    @property
    def is_idle(self) -> bool:
        return self._turn_lock.is_empty

    async def command(self, caller: Caller, text: str, *, is_typed: bool = True) -> Outcome:
        if invocation := find_command(text):
            return await run_command(self._parts, caller, invocation, is_typed=is_typed)
        return Outcome(status="refused", text="That is no command. Commands start with !, and !help lists them.")

    async def command_for_tool(self, caller: Caller, text: str) -> Outcome:
        """A handler's command counts as one of the turn that waits for the tool, and so does not call that off."""
        waiting = (context for whose, context in reversed(self._awaiting_tools.values()) if whose == caller)
        running = self.command(caller, text, is_typed=False)
        return await asyncio.create_task(running, context=next(waiting, copy_context()).copy())

    async def respond(self, caller: Caller, text: str, say: Callable[[str], None] = lambda _: None) -> Answer:
        notice_in_hand.set(WaitNotice(say, gives_reason=caller.role != "guest"))
        self._parts.reflexes.heed_call()
        if invocation := find_command(text):
            outcome = await run_command(self._parts, caller, invocation, say, is_typed=True)
            return Answer(text=outcome.text, outcomes=[outcome], status=outcome.status)
        if caller.role != "guest":
            self._turn_lock.call_off(f"Interrupted by a new message from {caller.name}.")
        return await self.take_turn(caller, Line(role="user", content=f"{caller.name}: {text}"), say)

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
