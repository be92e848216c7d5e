from fastapi import APIRouter

from minehive_gateway.api.parts import Gateway
from minehive_proto import subjects
from minehive_proto.agents.messages import Empty
from minehive_proto.basics import Text
from minehive_proto.hive.goals import AskedGoal, Goal, GoalRef, GoalSummary, Hive, NewGoal, Preview

router = APIRouter(prefix="/v1", tags=["hive"])


@router.post("/goals", status_code=202)
async def add_goal(new: NewGoal, gateway: Gateway) -> Goal:
    """Give the swarm a goal. The answer waits up to 2 s for its first plan or its refusal."""
    return await gateway.bus.call(subjects.ADD_GOAL, AskedGoal(goal=new, is_typed=True))


@router.post("/plans")
async def preview_goal(new: NewGoal, gateway: Gateway) -> Preview:
    """A dry run: the first plan that the goal would get, or why there is none. No bot moves."""
    return await gateway.bus.call(subjects.PREVIEW, AskedGoal(goal=new, is_typed=True))


@router.get("/goals")
async def list_goals(gateway: Gateway) -> list[GoalSummary]:
    """The running goals, the queue in its order, and the last 20 that ended, all without their plans."""
    return (await gateway.bus.call(subjects.LIST_GOALS, Empty())).goals


@router.get("/goals/{id}")
async def get_goal(id: Text, gateway: Gateway) -> Goal:
    return await gateway.bus.call(subjects.GET_GOAL, GoalRef(id=id))


@router.delete("/goals/{id}")
async def cancel_goal(id: Text, gateway: Gateway) -> Goal:
    """End the goal as interrupted. One that has ended stays as it is. The start of an open goal's id will do."""
    return await gateway.bus.call(subjects.CANCEL_GOAL, GoalRef(id=id))


@router.get("/hive")
async def get_hive(gateway: Gateway) -> Hive:
    """Hive mode is on while it is switched on or a goal is open that is not a bot's own."""
    return await gateway.bus.call(subjects.GET_HIVE, Empty())


@router.put("/hive")
async def set_hive(hive: Hive, gateway: Gateway) -> Hive:
    """Switching it off interrupts every open goal, but lets the paused ones resume."""
    return await gateway.bus.call(subjects.SET_HIVE, hive)
