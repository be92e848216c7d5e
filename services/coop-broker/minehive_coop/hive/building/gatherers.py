"""The bots that get a large building's materials into chests beside it, while the others build."""

import asyncio
import time
from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from sqlalchemy.ext.asyncio import AsyncConnection

from minehive_coop.crew import Team
from minehive_coop.hive.building import round_steps
from minehive_coop.hive.execution.goal_run import LOOK_SECONDS, GoalRun
from minehive_coop.hive.execution.lane import Lane
from minehive_coop.hive.execution.order_board import OrderBoard
from minehive_coop.hive.execution.shift import Shift
from minehive_coop.hive.progress import stores
from minehive_coop.hive.progress.plan_progress import StepRecord
from minehive_coop.hive.progress.wants import Want
from minehive_coop.hive.records import step_rows
from minehive_proto.agents.messages import Observation
from minehive_proto.basics import Items
from minehive_proto.faults import Fault
from minehive_proto.skills.building import Lay
from minehive_proto.world.blueprints import Site

# While others are out, a bot that found nothing to get looks again after this long: they may have found a source.
REST_SECONDS = 30
WAKE_SECONDS = 0.25
AT_THE_SITE = 32


class Builders(Lane):
    """The hold on all bots that are not away."""

    def __init__(self, whole: GoalRun, away: Collection[str]) -> None:
        super().__init__(whole)
        self.alarm, self._away = whole.alarm, away

    async def muster(self, key_bots: frozenset[str] | set[str] = frozenset()) -> Team:
        """Those that are away too, since they may see the site."""
        team = await self._whole.muster(key_bots)
        self.dimension, self._team = self._whole.dimension, [member.name for member in team.members]
        return team

    async def look(self, team: Team, blocks: list[str], maybe_trapped: Collection[str] = ()) -> dict[str, Observation]:
        """The goal's standing tells what they carry."""
        seen = await super().look(team, blocks, maybe_trapped)
        self._whole.inventories = self.inventories
        return seen

    async def pause(self) -> None:
        await self.alarm.sleep(LOOK_SECONDS)

    async def _in_hand(self) -> list[StepRecord]:
        async with self.database.transaction() as connection:
            plan = await step_rows.in_hand(connection, self.goal.id, self.revision)
        return [record for record in plan if record.step.bot not in self._away]

    async def _replace_plan(self, connection: AsyncConnection, revision: int) -> None:
        await step_rows.drop_waiting(connection, self.goal.id, but=self._away)
        self._whole.revision = max(self._whole.revision, revision)


class _SiteBoard(OrderBoard):
    async def report(self) -> None:
        """The goal's standing counts blocks that are laid."""


class Gatherers:
    def __init__(self, goal_run: GoalRun) -> None:
        self.away: dict[str, asyncio.Task[None]] = {}
        self.recalls = 0
        """So many are to come and build, once their loads are in."""
        self.board = _SiteBoard(goal_run, Want({}, loads=1))
        self._goal_run = goal_run
        self._shifts: dict[str, Shift] = {}
        self._vain_at: dict[str, float] = {}
        self._kinds: set[str] = set()
        self._waker: asyncio.Task[None] | None = None

    def order(self, lacking: Items, past: Sequence[StepRecord]) -> None:
        """What is still to be brought, besides what `past` shows as delivered."""
        delivered = sum(stores.delivered_by_chest(past).values(), Counter(lacking))
        self.board.want = Want(dict(delivered), loads=1)
        if not self._kinds.issuperset(lacking):
            self._vain_at.clear()
        self._kinds = set(lacking)

    def rested(self, bots: Iterable[str]) -> list[str]:
        """Those for whom it is worth trying."""
        since = time.monotonic() - REST_SECONDS
        return [bot for bot in bots if bot not in self._vain_at or (self.away and self._vain_at[bot] < since)]

    def send(self, bots: Iterable[str], site: Site) -> None:
        self.board.place = self.board.place or site.low
        self._waker = self._waker or asyncio.create_task(self._wake_shifts())
        for bot in bots:
            self._shifts[bot] = Shift(self.board, bot)
            self.away[bot] = asyncio.create_task(self._work(bot, site))

    async def take_back(self, present: Collection[str]) -> bool:
        """Whether any has come back or left the game. Raises what has ended its work."""
        gone = [bot for bot, task in self.away.items() if task.done() or bot not in present]
        for bot in gone:
            await _end(task := self.away.pop(bot))
            del self._shifts[bot]
            if not (bot in present and self.board.posts[bot].is_resting):
                del self.board.posts[bot]
            if not task.cancelled():
                task.result()
        return bool(gone)

    async def close(self) -> None:
        for task in filter(None, [*self.away.values(), self._waker]):
            await _end(task)
        self.away.clear()
        self.board.posts.clear()
        self._shifts, self._waker = {}, None

    async def _work(self, bot: str, site: Site) -> None:
        if await self._shifts[bot].work_until(self._takes_a_recall):
            self._vain_at.pop(bot, None)
        else:
            self._vain_at[bot] = time.monotonic()
        # The builders would all wait for one that has far to come.
        lane = Lane(self._goal_run, bot)
        try:
            seen = await lane.look(team := await lane.muster(), [])
            if bot in seen and seen[bot].position.distance_to(self.board.place or site.low) > AT_THE_SITE:
                await lane.carry_out(round_steps.lay_steps({bot: Lay(cells=[], site=site, leaves=True)}, seen), team)
        except Fault:
            await lane.halt()

    def _takes_a_recall(self) -> bool:
        is_due, self.recalls = self.recalls > 0, max(0, self.recalls - 1)
        return is_due

    async def _wake_shifts(self) -> None:
        """Without it, they would notice the end of a step only after seconds."""
        while True:
            await asyncio.sleep(WAKE_SECONDS if self.away else 1)
            try:
                async with self._goal_run.database.transaction() as connection:
                    working = await step_rows.bots_at_work(connection, self._goal_run.goal.id)
            except Fault:
                continue
            for bot in self._shifts.keys() - working:
                self._shifts[bot].wake()


async def _end(task: asyncio.Task[None]) -> None:
    while not task.done():  # a database driver may swallow one cancellation
        task.cancel()
        await asyncio.wait([task], timeout=1)
