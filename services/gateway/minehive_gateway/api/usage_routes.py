from typing import Annotated

from fastapi import APIRouter, Query

from minehive_gateway.api.parts import Gateway
from minehive_proto import subjects
from minehive_proto.brain.usage import Usage, UsageQuery

router = APIRouter(prefix="/v1", tags=["usage"])


@router.get("/usage")
async def get_usage(query: Annotated[UsageQuery, Query()], gateway: Gateway) -> Usage:
    """Tokens and US dollars per agent, goal and model, and how much of each budget is used."""
    return await gateway.bus.call(subjects.USAGE, query)
