from typing import Annotated

from fastapi import APIRouter, Query

from minehive_gateway.api.parts import Gateway
from minehive_proto.agents.messages import Empty
from minehive_proto.hive.belongings import Belonging
from minehive_proto.hive.belongings_sync import LIST_BELONGINGS, BelongingsQuery
from minehive_proto.hive.observations import FORGET_SIGHTINGS, LIST_SIGHTINGS, Sighting, SightingQuery

router = APIRouter(prefix="/v1", tags=["hive"])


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
