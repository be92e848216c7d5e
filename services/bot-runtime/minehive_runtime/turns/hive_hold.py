"""In hive mode a bot's own goal and its talk with other bots wait. Reflexes and people's orders do not."""

import asyncio
from contextlib import suppress
from typing import NoReturn

from minehive_proto import subjects
from minehive_proto.basics import Outcome
from minehive_proto.faults import Fault
from minehive_runtime.parts import AgentParts
from minehive_runtime.prompting.asking_the_model import goal_in_hand

ASK_SECONDS = 1
PAUSED = Outcome(status="interrupted", text="The hive's work comes first.")


class HiveHold:
    def __init__(self, parts: AgentParts) -> None:
        self._parts = parts
        self.is_held = False
        """As of the last answer."""

    async def ask(self) -> bool:
        self.is_held = (await self._parts.bus.call(subjects.HIVE_HOLDS, self._parts.session.ref)).enabled
        return self.is_held

    async def until_free(self) -> None:
        """Without a broker there is no hive to wait for."""
        with suppress(Fault):
            while await self.ask():
                await asyncio.sleep(ASK_SECONDS)

    async def watch_over(self, goal: str) -> NoReturn:
        """Once the hive wants the bot, end the action that this goal of its own began."""
        while True:
            await asyncio.sleep(ASK_SECONDS)
            with suppress(Fault):
                order = self._parts.arbiter.order if await self.ask() else None
                is_seen_through = order and order.skill and order.skill.is_seen_through
                if order and order.context.get(goal_in_hand) == goal and not is_seen_through:
                    order.revoke(PAUSED)
