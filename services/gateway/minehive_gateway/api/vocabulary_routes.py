from typing import Annotated

from fastapi import APIRouter, Query

from minehive_gateway.api.parts import Gateway
from minehive_proto.cooperation.talk import VOCABULARY, TrafficQuery, Vocabulary

router = APIRouter(prefix="/v1", tags=["cooperation"])


@router.get("/vocabulary")
async def get_vocabulary(gateway: Gateway, recent: Annotated[int, Query(ge=0, le=2000)] = 20) -> Vocabulary:
    """The codebook that the swarm has learned, and its `recent` last lines, each as sent and in full."""
    return await gateway.bus.call(VOCABULARY, TrafficQuery(recent=recent))
