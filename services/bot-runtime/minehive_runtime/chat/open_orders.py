"""No order from chat ends without a word. Each stands in the bot's notes until its player has been told.

Whichever runtime has the bot next finds there what a restart, a crash or a move has cut short.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable

from minehive_proto import subjects
from minehive_proto.agents.command_text import find_command, harmless
from minehive_proto.agents.messages import Answer
from minehive_proto.basics import new_id
from minehive_proto.faults import Fault
from minehive_proto.hive.goals import OPEN_GOAL, Goal, GoalRef
from minehive_proto.profiles.profile import MAX_OPEN_ORDERS, OpenOrder
from minehive_runtime.body_link.frames import Heard
from minehive_runtime.commands.catalogue import only_asks
from minehive_runtime.parts import AgentParts
from minehive_runtime.speech.current_line import CurrentLine, line_in_hand

LOOK_SECONDS = 0.5
# A player who has stayed away for longer no longer waits for the answer.
KEPT_SECONDS = 86400
QUOTED_CHARACTERS = 80

Respond = Callable[[Callable[[str], None]], Awaitable[Answer]]


class OpenOrders:
    def __init__(self, parts: AgentParts) -> None:
        self._parts = parts
        for order in self._parts.notebook.notes.orders:
            parts.tasks.start(self._take_over(order))

    async def carry_out(self, heard: Heard, respond: Respond) -> None:
        """`respond` gets a function to speak with. Its Fault is for the caller to tell."""
        command = find_command(heard.text)
        order = OpenOrder(
            id=new_id(),
            player=heard.name,
            text=heard.text[:QUOTED_CHARACTERS],
            whisper=heard.whisper,
            is_command=command is not None,
            at=time.time(),
        )
        if not (command and only_asks(command)):
            self._note(order)
        try:
            await self._see_through(order, respond)
        except Exception:  # unlike a cancellation, which leaves the order to the next runtime
            self._strike(order)
            raise
        self._strike(order)

    async def _see_through(self, order: OpenOrder, respond: Respond) -> None:
        def say(text: str) -> None:
            self._parts.voice.reply(order.player, text, whisper=order.whisper)

        async def tell(ending: Answer) -> None:
            is_cut_off = any(outcome.data.get("code") == "disconnected" for outcome in ending.outcomes)
            if ending.status != "done" and (is_cut_off or not self._parts.body.online):
                await self._say_when_back(order, f"{_cut_short(order, 'I was disconnected')} {ending.text}")
            else:
                say(ending.text)

        line = CurrentLine(lambda goal: self._note(order.model_copy(update={"goal": goal})))
        line_in_hand.set(line)
        answer = await respond(say)
        if answer.outcomes or answer.status != "interrupted":  # else whoever cut in gets the answer
            await tell(answer)
        if line.going_on and (late := await line.going_on).status not in ("done", "interrupted"):
            await tell(Answer(text=late.text, outcomes=[late], status=late.status))

    async def _take_over(self, order: OpenOrder) -> None:
        goal = await self._goal_of(order)
        if goal is None or not order.is_command:
            await self._say_when_back(order, _cut_short(order, "I was restarted"))
        if goal and goal.status in OPEN_GOAL:
            await self._say_when_back(order, f"I am back after a restart, and your task goes on: {goal.describe()}.")
        while goal and goal.status in OPEN_GOAL:
            await asyncio.sleep(LOOK_SECONDS)
            goal = await self._goal_of(order)
        if goal:
            await self._say_when_back(order, f"Your task has ended as {goal.status}. {goal.tell()}")
        self._strike(order)

    async def _goal_of(self, order: OpenOrder) -> Goal | None:
        while order.goal:
            try:
                return await self._parts.bus.call(subjects.GET_GOAL, GoalRef(id=order.goal))
            except Fault as fault:
                if fault.code == "not_found":
                    break
                await asyncio.sleep(LOOK_SECONDS)
        return None

    async def _say_when_back(self, order: OpenOrder, text: str) -> None:
        """Once both the bot and the player are in the game."""
        body = self._parts.body
        while time.time() < order.at + KEPT_SECONDS:
            if body.online and order.player in body.senses.players:
                self._parts.voice.reply(order.player, text, whisper=order.whisper)
                return
            await asyncio.sleep(LOOK_SECONDS)

    def _note(self, order: OpenOrder) -> None:
        self._parts.notebook.update(orders=[*self._others(order), order][-MAX_OPEN_ORDERS:])

    def _strike(self, order: OpenOrder) -> None:
        if (others := self._others(order)) != self._parts.notebook.notes.orders:
            self._parts.notebook.update(orders=others)

    def _others(self, order: OpenOrder) -> list[OpenOrder]:
        return [each for each in self._parts.notebook.notes.orders if each.id != order.id]


def _cut_short(order: OpenOrder, cause: str) -> str:
    return (
        f'{cause} during your order "{harmless(order.text)}", and am no longer at it. '
        "Part of it may be done, so look before you give it again."
    )
