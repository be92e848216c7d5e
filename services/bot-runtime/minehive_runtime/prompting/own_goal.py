"""Self-prompting: a bot takes turn after turn by itself, until the world shows its goal met or it gets nowhere."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from minehive_game.families import counted
from minehive_proto.agents.messages import Answer
from minehive_proto.basics import Items, Outcome, describe_items
from minehive_proto.events import Event
from minehive_proto.faults import LASTING_FAULTS, Fault
from minehive_proto.profiles.personas import Line
from minehive_proto.profiles.profile import Pursuit
from minehive_runtime.body_link.frames import Senses
from minehive_runtime.parts import AgentParts
from minehive_runtime.prompting.own_account import with_account
from minehive_runtime.prompting.repeated_failures import RepeatedFailures

PAUSE_SECONDS = 2
SILENT_ROUNDS = 3
FAILED_ROUNDS = 5
IDLE_ROUNDS = 12
# A round that takes this long has waited or watched, which an open goal may well call for.
BUSY_SECONDS = 20
MOVED_BLOCKS = 2
# The codes of a command that failed because the game, or a part of the swarm, was away.
OUTAGES = ("disconnected", "unavailable", "timeout")


def lacking(pursuit: Pursuit, inventory: Items) -> Items:
    return dict(Counter(pursuit.items) - Counter(counted(pursuit.items, inventory)))


def is_met(pursuit: Pursuit, inventory: Items) -> bool:
    return bool(pursuit.items) and not lacking(pursuit, inventory)


def gap(pursuit: Pursuit, inventory: Items) -> str:
    missing = lacking(pursuit, inventory)
    return f"It is not met: the inventory lacks {describe_items(missing)}." if missing else ""


async def end_pursuit(parts: AgentParts, pursuit: Pursuit, ending: Outcome) -> None:
    ending = with_account(parts.body, pursuit.id, ending)
    parts.notebook.update(pursuit=None, goal=None)
    parts.session.last_goal = ending
    facts = {"agent": parts.body.name, "goal": pursuit.id, "status": ending.status, "reason": ending.text}
    await parts.bus.announce(Event(type="agent.goal_ended", data=facts))


@dataclass(frozen=True)
class OwnGoalRunner:
    pursuit: Pursuit
    senses: Callable[[], Senses]
    is_free: Callable[[], bool]
    take_round: Callable[[Line, RepeatedFailures], Awaitable[Answer]]
    may_end: bool = True
    is_expecting: Callable[[], bool] = lambda: False
    """Whether somebody is still at work on a request of the bot."""

    async def pursue(self, briefing: str = "") -> Outcome:
        clock = asyncio.get_running_loop().time
        failures = RepeatedFailures()
        silent = failed = model_failures = idle = 0
        carried = self.senses().inventory
        while True:
            await asyncio.sleep(PAUSE_SECONDS * 2**failed)
            before, began = self.senses(), clock()
            if is_met(self.pursuit, before.inventory):
                return Outcome(status="done", text=f"Goal met: I hold {describe_items(self.pursuit.items)}.")
            if not self.is_free():
                continue
            try:
                answer = await self.take_round(self._prompt(briefing), failures)
            except Fault as fault:
                failed = min(failed + 1, FAILED_ROUNDS)
                model_failures += fault.code == "model_failed"  # an outage of our own ends no goal
                if fault.code in LASTING_FAULTS or model_failures == FAILED_ROUNDS:
                    return self._given_up(fault.detail).model_copy(update={"data": {"code": fault.code}})
                continue
            model_failures = 0
            if answer.outcomes and answer.outcomes[-1].data.get("code") in OUTAGES:
                failures, failed = RepeatedFailures(), min(failed + 1, FAILED_ROUNDS)
                continue
            briefing, failed = "", 0
            if answer.status == "interrupted" or is_met(self.pursuit, self.senses().inventory):
                continue
            silent = 0 if answer.outcomes else silent + 1
            # Also between two rounds: a hand-over may succeed while the model fails at asking for it again.
            has_gained = bool(Counter(self.senses().inventory) - Counter(carried))
            carried = self.senses().inventory
            if has_gained or (has_changed(before, self.senses()) and not failures.is_stuck):
                failures, idle = RepeatedFailures(), 0
            elif clock() - began < BUSY_SECONDS:
                idle += 1
            if cause := _dead_end(answer, failures, silent, idle):
                if not await self._has_awaited_help():
                    return self._given_up(cause)
                failures, silent, idle = RepeatedFailures(), 0, 0

    async def _has_awaited_help(self) -> bool:
        """A bot that has run out of ideas while help is on its way waits for that, at no cost."""
        was_expecting = self.is_expecting()
        while self.is_expecting() and not is_met(self.pursuit, self.senses().inventory):
            await asyncio.sleep(PAUSE_SECONDS)
        return was_expecting

    def _prompt(self, briefing: str) -> Line:
        way_out = "Use !endGoal once it is reached or cannot be." if self.may_end else ""
        ending = gap(self.pursuit, self.senses().inventory) or way_out
        parts = (f"Your goal: {self.pursuit.text}.", briefing, ending, "Reply with the next command.")
        return Line(role="system", content=" ".join(filter(None, parts)))

    def _given_up(self, cause: str) -> Outcome:
        text = f"I gave up my goal. {gap(self.pursuit, self.senses().inventory)} {cause}"
        return Outcome(status="failed", text=" ".join(text.split()))


def _dead_end(answer: Answer, failures: RepeatedFailures, silent: int, idle: int) -> str | None:
    if failures.is_stuck:
        return answer.outcomes[-1].text or "A command keeps failing."
    if silent >= SILENT_ROUNDS:
        return f"My model gave no command {silent} times in a row."
    return f"Nothing has changed in {idle} rounds." if idle >= IDLE_ROUNDS else None


def has_changed(before: Senses, after: Senses) -> bool:
    moved = before.position and after.position and before.position.distance_to(after.position) > MOVED_BLOCKS
    return bool(moved) or before.inventory != after.inventory
