import asyncio
from contextlib import suppress
from typing import cast

from minehive_proto import subjects
from minehive_proto.basics import Ending, Outcome, Text, describe_items
from minehive_proto.faults import Fault
from minehive_proto.goals import OPEN_GOAL, Goal, GoalRef, NewGoal
from minehive_runtime.commands.catalogue import action, query
from minehive_runtime.commands.order import Order

POLL_SECONDS = 0.25
# Leaves the model time to answer within the turn.
TASK_SECONDS = subjects.ORDER_SECONDS - 120


@action
async def stop(order: Order) -> Outcome:
    """End the bot's action, and the hive goal that it works on."""
    reason = f"Stopped by {order.caller.name}."
    order.arbiter.stop(reason)
    try:
        if goal := (await order.bus.call(subjects.GOAL_OF, order.agent)).goal:
            await order.bus.call(subjects.CANCEL_GOAL, GoalRef(id=goal.id))
    except Fault as fault:
        return Outcome(status="failed", text=f"Stopped for now, but a hive goal may go on. {fault.detail}")
    return Outcome(status="done", text="Stopped.")


@query
async def task(order: Order, goal: Text = "") -> Outcome:
    """Have the swarm gather and craft items for this bot, such as "3 stone_pickaxe, 16 torch" (operators).
    Without a goal, show the one in hand."""
    if not goal.strip():
        current = (await order.bus.call(subjects.GOAL_OF, order.agent)).goal
        if current is None:
            return Outcome(status="done", text="No task in hand.")
        return Outcome(status="done", text=_progress(current), data=_facts(current))

    order.require_operator()
    new = NewGoal(text=goal, holder=order.agent.name, timeout_seconds=TASK_SECONDS)
    pursued = await order.bus.call(subjects.ADD_GOAL, new)
    while pursued.status in OPEN_GOAL:
        await asyncio.sleep(POLL_SECONDS)
        with suppress(Fault):  # the goal outlives a broker's restart
            pursued = await order.bus.call(subjects.GET_GOAL, GoalRef(id=pursued.id))
    return Outcome(status=cast(Ending, pursued.status), text=pursued.reason, data=_facts(pursued))


def _progress(goal: Goal) -> str:
    done = sum(step.status == "done" for step in goal.plan.steps)
    return f"Task: {describe_items(goal.items)}. It is {goal.status}, with {done} of {len(goal.plan.steps)} steps done."


def _facts(goal: Goal) -> dict[str, object]:
    return goal.model_dump(include={"id", "items", "holder"})
