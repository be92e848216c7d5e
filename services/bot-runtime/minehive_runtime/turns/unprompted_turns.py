"""The turns that nobody has asked for just now: a greeting on arrival, and those of the bot's own goal."""

import asyncio
from contextlib import suppress
from typing import NoReturn

from minehive_proto import subjects
from minehive_proto.agents.messages import Answer, Caller
from minehive_proto.basics import Outcome, new_id
from minehive_proto.brain.memories import MemoryOf
from minehive_proto.faults import Fault
from minehive_proto.headers import trace_id
from minehive_proto.hive.goals import OPEN_GOAL, GoalRef
from minehive_proto.profiles.personas import Line
from minehive_proto.profiles.profile import Pursuit
from minehive_runtime.body_link.frames import Senses
from minehive_runtime.commands.permits import PROFILE_CALLER
from minehive_runtime.parts import AgentParts
from minehive_runtime.prompting.own_account import with_account
from minehive_runtime.prompting.own_goal import OwnGoalRunner, end_pursuit, is_met
from minehive_runtime.prompting.repeated_failures import RepeatedFailures
from minehive_runtime.prompting.wait_notice import WaitNotice, notice_in_hand
from minehive_runtime.turns.hive_hold import PAUSED, HiveHold
from minehive_runtime.turns.message_handler import MessageHandler
from minehive_runtime.turns.own_turns import GOAL
from minehive_service.background import repeat

LOOK_SECONDS = 0.5
GREETING_CALLS = 2


class UnpromptedTurns:
    def __init__(self, parts: AgentParts, messages: MessageHandler) -> None:
        self._parts = parts
        self._messages = messages

    async def run(self) -> NoReturn:
        await self._parts.session.arrived.wait()
        with suppress(Fault):  # the question warms the brain up
            await self._parts.bus.call(subjects.HAS_MODEL, MemoryOf(agent=self._parts.body.name))
        if text := self._parts.profile.init_message.strip():
            with suppress(Fault):  # the brain has logged why
                news, say = Line(role="system", content=text), self._parts.voice.announce
                answer = await self._messages.take_turn(PROFILE_CALLER, news, say, GREETING_CALLS)
                if answer.status != "interrupted":
                    say(answer.text)
        await repeat(self._follow_notes, LOOK_SECONDS)

    async def _follow_notes(self) -> None:
        """Pursue the goal in the notes for as long as it stands there."""
        if not (pursuit := self._parts.notebook.notes.pursuit):
            return None
        trace_id.set(new_id())
        pursuing = asyncio.create_task(self._pursue(pursuit))
        try:
            while self._parts.notebook.notes.pursuit == pursuit:
                if (await asyncio.wait([pursuing], timeout=LOOK_SECONDS))[0]:
                    return await self._end(pursuit, pursuing.result())
        finally:
            pursuing.cancel()

    async def _pursue(self, pursuit: Pursuit) -> Outcome | None:
        """The planner has the first try at items. None means that it has settled the matter."""
        briefing = ""
        if self._parts.notebook.notes.goal == pursuit.id:
            while (goal := await self._parts.bus.call(subjects.GET_GOAL, GoalRef(id=pursuit.id))).status in OPEN_GOAL:
                await asyncio.sleep(LOOK_SECONDS)
            if goal.status not in ("refused", "failed"):
                return None
            briefing = f"!task could not do it: {goal.reason}"

        hold, own_turns = HiveHold(self._parts), self._messages.own_turns
        notice_in_hand.set(WaitNotice(self._parts.voice.announce, gives_reason=False))

        async def take_round(news: Line, failures: RepeatedFailures) -> Answer:
            if await hold.ask():
                return Answer(text=PAUSED.text, outcomes=[], status=PAUSED.status)
            async with own_turns.one_at_a_time():
                return await self._messages.take_turn(
                    Caller(name=pursuit.caller, role=pursuit.role),
                    news,
                    # Only what it says before a command: its last word may be a claim that the world does not bear out.
                    self._parts.voice.announce,
                    failures=failures,
                    goal=pursuit.id,
                    thread=GOAL,
                    is_over=is_over,
                )

        def is_over() -> bool:
            has_ended = self._parts.notebook.notes.pursuit != pursuit or is_met(pursuit, senses().inventory)
            return has_ended or own_turns.is_awaited or hold.is_held or not self._parts.body.online

        def senses() -> Senses:
            return self._parts.body.senses

        def is_free() -> bool:
            return self._parts.body.online and self._messages.is_idle and self._parts.arbiter.job is None

        def is_expecting() -> bool:
            return bool(self._parts.session.awaited_jobs)

        watching = self._parts.tasks.start(hold.watch_over(pursuit.id))
        try:
            may_end = not self._parts.profile.blocks("endGoal")
            runner = OwnGoalRunner(pursuit, senses, is_free, take_round, may_end, is_expecting)
            return await runner.pursue(briefing)
        finally:
            watching.cancel()

    async def _end(self, pursuit: Pursuit, ending: Outcome | None) -> None:
        if self._parts.notebook.notes.pursuit != pursuit:
            return
        if ending is None:
            self._parts.notebook.update(pursuit=None)
        else:
            self._parts.voice.announce(with_account(self._parts.body, pursuit.id, ending).text)
            await end_pursuit(self._parts, pursuit, ending)
