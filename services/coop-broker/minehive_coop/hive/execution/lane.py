"""A goal's hold on some of its bots, whose plan runs beside those of the others."""

from collections.abc import Collection, Sequence

from sqlalchemy.ext.asyncio import AsyncConnection

from minehive_coop.crew import Team
from minehive_coop.hive.execution.goal_run import AUDIT_SECONDS, SLOW_LOOK_SECONDS, GoalRun
from minehive_coop.hive.progress.plan_progress import StepRecord
from minehive_coop.hive.records import step_rows
from minehive_proto.agents.messages import Member, Observation


class Lane(GoalRun):
    """The steps of the first bot are its plan. Whoever opens it rings its alarm when one of them ends."""

    def __init__(self, whole: GoalRun, *bots: str) -> None:
        super().__init__(whole.goal, whole.database, whole.crew, whole.solver, whole.left_for)
        self.dimension, self.revision, self._team = whole.dimension, 0, list(bots)
        self._whole = whole

    async def pause(self) -> None:
        await self.alarm.sleep(AUDIT_SECONDS)

    async def _observe(self, team: Team, blocks: list[str], maybe_trapped: Collection[str]) -> dict[str, Observation]:
        """No other bot waits for it, so it may take its time."""
        return await self.crew.observe(team.members, blocks, maybe_trapped, 2 * SLOW_LOOK_SECONDS)

    async def _in_hand(self) -> list[StepRecord]:
        async with self.database.transaction() as connection:
            return await step_rows.in_hand(connection, self.goal.id, self.revision, self._team[0])

    async def _replace_plan(self, connection: AsyncConnection, revision: int) -> None:
        await step_rows.drop_waiting(connection, self.goal.id, self._team[0])
        self._whole.revision = max(self._whole.revision, revision)

    async def _recruit(self, members: Sequence[Member]) -> None:
        """A newcomer gets a lane of its own."""
