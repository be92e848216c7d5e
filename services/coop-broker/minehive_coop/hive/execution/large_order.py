"""A goal that goes into chests, load after load. They are put up as the loads call for them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from minehive_coop.hive.execution import chest_making
from minehive_coop.hive.execution.goal_run import GoalRun
from minehive_coop.hive.execution.item_goal import ItemGoal
from minehive_coop.hive.execution.order_board import OrderBoard
from minehive_coop.hive.execution.planning import Outlook, highest_place
from minehive_coop.hive.execution.reassigning import plan_around_failures
from minehive_coop.hive.execution.shifts import work_apart
from minehive_coop.hive.execution.takeover import Proposal
from minehive_coop.hive.knowledge.entries import cell_of
from minehive_coop.hive.progress import stores
from minehive_coop.hive.progress.plan_progress import StepRecord
from minehive_coop.hive.progress.stores import NoRoom
from minehive_coop.hive.progress.wants import GoalEnding, Want
from minehive_planner.problem import Impossible, Plan

# So many tries at more chests may pass without anything arriving in one.
MOST_VAIN_TRIES = 4
# A part waits for all others once so many steps that make it have failed in a row.
MOST_FAILURES = 3
ADVICE = 'Name a chest on free ground, as in "into the chest at 10 64 -3": more are put up near it.'


async def fill(goal_run: GoalRun) -> GoalEnding:
    order = LargeOrder(goal_run)
    tries, arrived, excuse = 0, -1, ""
    while True:
        try:
            return await order.run()
        except NoRoom as lack:
            await goal_run.halt()
            now = sum(items.total() for items in stores.delivered_by_chest(await goal_run.past()).values())
            tries, arrived = tries + 1 if now == arrived else 1, now
            if tries > MOST_VAIN_TRIES + lack.for_order // chest_making.MOST_AT_ONCE:
                return GoalEnding("failed", f"The bots could not put up chests to fill. {excuse} {ADVICE}")
            assert order.board.place
            excuse = await chest_making.put_up(goal_run, order.board.place, lack.for_order, lack.for_spares)


class LargeOrder(ItemGoal):
    """Each bot works by itself. The team acts as one only for what none can do alone, such as a trip to the Nether."""

    def __init__(self, goal_run: GoalRun) -> None:
        goal = goal_run.goal
        super().__init__(goal_run, Want.of_goal(goal.wanted, None, goal.terms))
        self.board = OrderBoard(goal_run, self._want)

    async def run(self) -> GoalEnding:
        """Chests that the goal names as sources are looked into first, which the team does."""
        if not self._goal_run.permit.sources:
            await work_apart(self.board)
        return await super().run()

    async def _plan(self, outlook: Outlook) -> Plan | Impossible:
        goal_run, board = self._goal_run, self.board
        chests = stores.chests_of(goal_run.goal.terms.chest, outlook.past)
        board.place = chests[0].position if chests else board.place or cell_of(highest_place(outlook.seen))
        want = replace(self._want.still_open(outlook.past), chest=board.place)
        excused = replace(outlook, past=self._rescues.excusing(outlook.past))
        troubled = _troubled(outlook.past)
        easy = replace(want, items={item: count for item, count in want.items.items() if item not in troubled})
        plan = await plan_around_failures(goal_run.solver, easy if easy.items else want, excused)
        if isinstance(plan, Impossible) and 0 < len(easy.items) < len(want.items) and not (plan.blocks or plan.animals):
            plan = await plan_around_failures(goal_run.solver, want, excused)
        return plan

    async def _outfit(self, plan: Plan | None, outlook: Outlook) -> bool:
        """For a load, each bot sees to its own kit."""
        return plan is None and await super()._outfit(plan, outlook)

    async def _follow(self, first: Proposal) -> None:
        """Raises NoRoom, and only once there is a plan: an order that cannot begin leaves no empty chests."""
        goal_run, (plan, team) = self._goal_run, first
        before, self.board.want = goal_run.revision, self._want
        await work_apart(self.board)
        if goal_run.revision > before:
            return
        past = await goal_run.past()
        chests = stores.chests_of(goal_run.goal.terms.chest, past)
        goal_run.permit = goal_run.permit.model_copy(update={"targets": [chest.position for chest in chests]})
        assert self.board.place
        try:
            steps = stores.routed(plan.steps, self.board.place, chests, team.game)
        except NoRoom as lack:
            raise stores.foreseen(lack, self._want.still_open(past).items, chests, team.game) from None
        await super()._follow((plan.model_copy(update={"steps": steps}), team))

    async def _plan_afresh(self) -> None:
        """A load of the whole team is seen through, and then the bots part again."""


def _troubled(past: Sequence[StepRecord]) -> set[str]:
    failures = Counter[str]()
    for record in past:
        for item in record.step.work.gains:
            failures[item] = 0 if record.status == "done" else failures[item] + record.has_failed
    return {item for item, count in failures.items() if count >= MOST_FAILURES}
