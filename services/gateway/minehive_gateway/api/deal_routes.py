from typing import Annotated

from fastapi import APIRouter, Query

from minehive_gateway.api.parts import Gateway
from minehive_proto.agents.messages import API_CALLER
from minehive_proto.basics import BotName, Text
from minehive_proto.cooperation import deals
from minehive_proto.cooperation.deals import DealQuery, DealRef, DealView, NewDeal, Offering

router = APIRouter(prefix="/v1", tags=["cooperation"])


@router.post("/deals", status_code=202)
async def add_deal(new: NewDeal, gateway: Gateway) -> DealView:
    """Have the bot `sender` make an offer to `target`. It answers counters by itself."""
    return await gateway.bus.call(deals.ADD_DEAL, Offering(deal=new, caller=API_CALLER))


@router.get("/deals")
async def list_deals(
    gateway: Gateway, party: BotName | None = None, limit: Annotated[int, Query(ge=1, le=100)] = 50
) -> list[DealView]:
    """The newest first."""
    return (await gateway.bus.call(deals.LIST_DEALS, DealQuery(party=party, limit=limit))).deals


@router.get("/deals/{id}")
async def get_deal(id: Text, gateway: Gateway) -> DealView:
    return await gateway.bus.call(deals.GET_DEAL, DealRef(id=id))


@router.delete("/deals/{id}")
async def cancel_deal(id: Text, gateway: Gateway) -> DealView:
    """Call it off, at no cost to anyone's trust. A struck deal ends a moment later, once its bots have stopped."""
    return await gateway.bus.call(deals.CANCEL_DEAL, DealRef(id=id))
