import asyncio
from contextlib import suppress
from typing import cast

from minehive_proto import subjects
from minehive_proto.basics import Ending, Outcome, Text, describe_items
from minehive_proto.faults import Fault
from minehive_proto.goals import MAX_GOAL_SECONDS, OPEN_GOAL, Goal, GoalRef, NewGoal
from minehive_runtime.commands.catalogue import action, query
from minehive_runtime.commands.order import Order

POLL_SECONDS = 0.25
# Leaves the model time to answer within the turn.
TASK_SECONDS = subjects.ORDER_SECONDS - 120


@query
async def task(order: Order, goal: Text = "") -> Outcome:
    """Have the swarm gather and craft items for this bot, such as "3 stone_pickaxe, 16 torch" (operators).
    Without a goal, show the one in hand."""
    if not goal.strip():
        current = (await order.bus.call(subjects.GOAL_OF, order.agent)).goal
        return _progress(current) if current else Outcome(status="done", text="No task in hand.")

    order.require_operator()
    new = NewGoal(text=goal, holder=order.agent.name, timeout_seconds=TASK_SECONDS)
    pursued = await _hand_over(order, new)
    while pursued.status in OPEN_GOAL:
        await asyncio.sleep(POLL_SECONDS)
        with suppress(Fault):  # the goal outlives a broker's restart
            pursued = await order.bus.call(subjects.GET_GOAL, GoalRef(id=pursued.id))
    return _ending(pursued)


@query
async def goal(order: Order, self_prompt: Text = "") -> Outcome:
    """Set this bot to get items by itself, in the background (operators). Without one, show its own goal."""
    current = order.notebook.notes.goal
    if not self_prompt.strip():
        if current is None:
            return Outcome(status="done", text="No goal of my own.")
        return _progress(await order.bus.call(subjects.GET_GOAL, GoalRef(id=current)))

    order.require_operator()
    new = NewGoal(text=self_prompt, agents=[order.agent.name], timeout_seconds=MAX_GOAL_SECONDS)
    accepted = await _hand_over(order, new)
    await _drop_own_goal(order)
    order.notebook.update(goal=accepted.id)
    return _progress(accepted) if accepted.status in OPEN_GOAL else _ending(accepted)


@action
async def end_goal(order: Order) -> Outcome:
    """End the bot's own goal and its action."""
    await _drop_own_goal(order)
    order.arbiter.stop(f"Stopped by {order.caller.name}.")
    return Outcome(status="done", text="No goal of my own now.")


@action
async def stfu(order: Order) -> Outcome:
    """End the bot's own goal and stay silent until spoken to. The action goes on."""
    order.session.muted = True
    await _drop_own_goal(order)
    return Outcome(status="done", text="Silent until spoken to.")


async def _hand_over(order: Order, new: NewGoal) -> Goal:
    """Like any action, a goal that is taken on ends the order before it."""
    earlier = order.arbiter.order
    accepted = await order.bus.call(subjects.ADD_GOAL, new)
    if earlier and accepted.status in OPEN_GOAL:
        earlier.revoke(Outcome(status="interrupted", text="Interrupted by a new goal."))
    return accepted


async def _drop_own_goal(order: Order) -> None:
    if current := order.notebook.notes.goal:
        await order.bus.call(subjects.CANCEL_GOAL, GoalRef(id=current))
        order.notebook.update(goal=None)


def _progress(goal: Goal) -> Outcome:
    done = sum(step.status == "done" for step in goal.plan.steps)
    text = f"Goal: {describe_items(goal.items)}. It is {goal.status}, with {done} of {len(goal.plan.steps)} steps done."
    facts = goal.model_dump(include={"id", "items", "holder", "status"})
    return Outcome(status="done", text=f"{text} {goal.reason}".strip(), data=facts)


def _ending(goal: Goal) -> Outcome:
    return Outcome(status=cast(Ending, goal.status), text=goal.reason, data=_progress(goal).data)
