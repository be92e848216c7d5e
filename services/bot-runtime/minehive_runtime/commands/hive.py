from typing import Annotated, Literal

from minehive_proto import subjects
from minehive_proto.agents.messages import Empty
from minehive_proto.basics import Outcome, Text
from minehive_proto.hive.goals import OPEN_GOAL, SHORT_ID, CraftingQuery, GoalQuery, GoalRef, Hive
from minehive_proto.profiles.profile import IN_ANY_CASE
from minehive_runtime.commands.catalogue import action, query
from minehive_runtime.order import Count, ItemName, Order

MAX_GOALS_TOLD = 5


@query
async def hive(order: Order, switch: Annotated[Literal["on", "off"] | None, IN_ANY_CASE] = None) -> Outcome:
    """List the swarm's goals. Operators can switch hive mode: on pauses the bots' own goals, off ends the swarm's."""
    if switch:
        order.require_operator()
        await order.bus.call(subjects.SET_HIVE, Hive(enabled=switch == "on"))
        return Outcome(status="done", text=f"Hive mode is {switch}.", data={"enabled": switch == "on"})
    enabled = (await order.bus.call(subjects.GET_HIVE, Empty())).enabled
    goals = [
        goal for goal in (await order.bus.call(subjects.LIST_GOALS, GoalQuery())).goals if goal.status in OPEN_GOAL
    ]
    told = [f"Goal {goal.id[:SHORT_ID]} is {goal.status}: {goal.describe()}." for goal in goals[:MAX_GOALS_TOLD]]
    more = [f"And {len(goals) - len(told)} more."] if len(goals) > len(told) else []
    text = " ".join([f"Hive mode is {'on' if enabled else 'off'}.", *(told or ["No goal is open."]), *more])
    return Outcome(status="done", text=text, data={"enabled": enabled, "goals": [goal.id for goal in goals]})


@action
async def cancel_goal(order: Order, id: Text) -> Outcome:
    """Cancel one of the swarm's goals, by the id that !hive shows."""
    goal = await order.bus.call(subjects.CANCEL_GOAL, GoalRef(id=id))
    text = f"Goal: {goal.describe()}. {goal.tell()}"
    return Outcome(status="done", text=text, data={"id": goal.id, "status": goal.status})


@query
async def get_crafting_plan(order: Order, item: ItemName, quantity: Count = 1) -> Outcome:
    """The materials that the bot lacks, and the steps, to make that many more of an item."""
    return await order.bus.call(
        subjects.CRAFTING_PLAN, CraftingQuery(agent=order.agent.name, item=item, count=quantity)
    )
