"""A goal that goes into chests, load after load. They are put up as the loads call for them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from minehive_coop.hive.execution import chest_making
from minehive_coop.hive.execution.goal_run import GoalRun
from minehive_coop.hive.execution.item_goal import ItemGoal
from minehive_coop.hive.execution.planning import Outlook, highest_place
from minehive_coop.hive.execution.reassigning import plan_around_failures
from minehive_coop.hive.knowledge.entries import cell_of
from minehive_coop.hive.progress import stores
from minehive_coop.hive.progress.plan_progress import StepRecord
from minehive_coop.hive.progress.stores import NoRoom
from minehive_coop.hive.progress.wants import GoalEnding, Want
from minehive_game.data import CHEST_SLOTS
from minehive_planner.problem import Impossible, Plan
from minehive_proto.basics import Position

# So many tries at more chests may pass without anything arriving in one.
MOST_VAIN_TRIES = 4
# A part waits for all others once so many steps that make it have failed in a row.
MOST_FAILURES = 3
# An order of more kinds leaves so much over that a chest for that is put up at once.
MANY_KINDS = 20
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
            if tries > MOST_VAIN_TRIES + order.chests_to_come // chest_making.MOST_AT_ONCE:
                return GoalEnding("failed", f"The bots could not put up chests to fill. {excuse} {ADVICE}")
            assert order.place
            for_order = max(lack.for_order, order.chests_to_come)
            excuse = await chest_making.put_up(
                goal_run, order.place, for_order, lack.for_spares or order.spares_to_come
            )


class LargeOrder(ItemGoal):
    def __init__(self, goal_run: GoalRun) -> None:
        goal = goal_run.goal
        super().__init__(goal_run, Want.of_goal(goal.wanted, None, goal.terms))
        self.place: Position | None = goal.terms.chest or goal.terms.chests_near
        self.chests_to_come = self.spares_to_come = 0

    async def _plan(self, outlook: Outlook) -> Plan | Impossible:
        """Raises NoRoom, and only once there is a plan: an order that cannot begin leaves no empty chests."""
        goal_run, game = self._goal_run, outlook.team.game
        chests = stores.chests_of(goal_run.goal.terms.chest, outlook.past)
        goal_run.permit = goal_run.permit.model_copy(update={"targets": [chest.position for chest in chests]})
        self.place = chests[0].position if chests else self.place or cell_of(highest_place(outlook.seen))
        want = replace(self._want.still_open(outlook.past), chest=self.place)
        excused = replace(outlook, past=self._rescues.excusing(outlook.past))
        troubled = _troubled(outlook.past)
        easy = replace(want, items={item: count for item, count in want.items.items() if item not in troubled})
        plan = await plan_around_failures(goal_run.solver, easy if easy.items else want, excused)
        if isinstance(plan, Impossible) and 0 < len(easy.items) < len(want.items) and not (plan.blocks or plan.animals):
            plan = await plan_around_failures(goal_run.solver, want, excused)
        if isinstance(plan, Impossible):
            return plan
        self.chests_to_come = -((stores.free_slots(chests, game) - game.slots(want.items)) // CHEST_SLOTS)
        self.spares_to_come = int(len(want.items) > MANY_KINDS and not any(each.is_for_spares for each in chests))
        return plan.model_copy(update={"steps": stores.routed(plan.steps, self.place, chests, game)})


def _troubled(past: Sequence[StepRecord]) -> set[str]:
    failures = Counter[str]()
    for record in past:
        for item in record.step.work.gains:
            failures[item] = 0 if record.status == "done" else failures[item] + record.has_failed
    return {item for item, count in failures.items() if count >= MOST_FAILURES}
