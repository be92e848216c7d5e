from typing import Annotated

from fastapi import APIRouter, Query

from minehive_gateway.api.parts import Gateway
from minehive_proto.agents.messages import API_CALLER
from minehive_proto.basics import Text
from minehive_proto.cooperation import requests
from minehive_proto.cooperation.requests import Asking, NewRequest, Request, RequestQuery, RequestRef

router = APIRouter(prefix="/v1", tags=["cooperation"])


@router.post("/requests", status_code=202)
async def add_request(new: NewRequest, gateway: Gateway) -> Request:
    """Have `sender` ask `target` for something. The request ends within 30 s; longer work goes on as its `job`."""
    return await gateway.bus.call(requests.ADD_REQUEST, Asking(request=new, caller=API_CALLER))


@router.get("/requests")
async def list_requests(gateway: Gateway, limit: Annotated[int, Query(ge=1, le=100)] = 50) -> list[Request]:
    """The newest first."""
    return (await gateway.bus.call(requests.LIST_REQUESTS, RequestQuery(limit=limit))).requests


@router.get("/requests/{id}")
async def get_request(id: Text, gateway: Gateway) -> Request:
    return await gateway.bus.call(requests.GET_REQUEST, RequestRef(id=id))
