"""Goals, what the hive knows, and the button that stops everything."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Query

from minehive_gateway.api.parts import Gateway
from minehive_proto import subjects
from minehive_proto.agents.messages import Empty
from minehive_proto.basics import Text
from minehive_proto.faults import Fault
from minehive_proto.hive.belongings_sync import LIST_BELONGINGS, BelongingsQuery
from minehive_proto.hive.goals import AskedGoal, Goal, GoalQuery, GoalRef, GoalSummary, Hive, NewGoal, Preview
from minehive_proto.hive.observations import FORGET_SIGHTINGS, LIST_SIGHTINGS, Sighting, SightingQuery
from minehive_proto.world.belongings import Belonging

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
async def list_goals(query: Annotated[GoalQuery, Query()], gateway: Gateway) -> list[GoalSummary]:
    """The running goals, the queue in its order, and the last that ended, all without their plans."""
    return (await gateway.bus.call(subjects.LIST_GOALS, query)).goals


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


@router.post("/stop", status_code=204)
async def stop_everything(gateway: Gateway) -> None:
    """End every goal, job, deal, vote, turn and action, and switch hive mode off. The bots stay, with their modes."""
    # The broker goes first, or it would take a stopped step for a mishap and plan again.
    (broker,) = await asyncio.gather(gateway.bus.call(subjects.HALT_WORK, Empty()), return_exceptions=True)
    runtimes = await gateway.directory.ask_all(subjects.HALT_BOTS)
    if faults := [each for each in (broker, *runtimes) if isinstance(each, BaseException)]:
        cause = faults[0].detail if isinstance(faults[0], Fault) else ""
        raise Fault("unavailable", f"Some work may go on; all else was stopped. {cause}".strip())


@router.get("/observations")
async def list_observations(query: Annotated[SightingQuery, Query()], gateway: Gateway) -> list[Sighting]:
    """What the bots have seen while they worked on goals, newest first."""
    return (await gateway.bus.call(LIST_SIGHTINGS, query)).sightings


@router.delete("/observations", status_code=204)
async def forget_observations(gateway: Gateway) -> None:
    """Forget all that the bots have seen, in every world."""
    await gateway.bus.call(FORGET_SIGHTINGS, Empty())


@router.get("/belongings")
async def list_belongings(query: Annotated[BelongingsQuery, Query()], gateway: Gateway) -> list[Belonging]:
    """The blocks that the swarm placed, and what it put into chests and furnaces, newest first."""
    return (await gateway.bus.call(LIST_BELONGINGS, query)).belongings
