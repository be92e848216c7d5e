from fastapi import APIRouter

from minehive_gateway.api.parts import Gateway
from minehive_proto.agents.messages import API_CALLER, Empty
from minehive_proto.basics import Text
from minehive_proto.cooperation.votes import (
    CALL_VOTE,
    CANCEL_VOTE,
    GET_VOTE,
    LIST_VOTES,
    NewVote,
    Vote,
    VoteCall,
    VoteRef,
)

router = APIRouter(prefix="/v1", tags=["cooperation"])


@router.post("/votes", status_code=202)
async def call_vote(new: NewVote, gateway: Gateway) -> Vote:
    """Let the level-5 bots choose the next goal, a site to build on, or hive mode. The result is carried out."""
    return await gateway.bus.call(CALL_VOTE, VoteCall(caller=API_CALLER, bot=None, vote=new))


@router.get("/votes")
async def list_votes(gateway: Gateway) -> list[Vote]:
    """The latest 50, newest first and without their ballots."""
    return (await gateway.bus.call(LIST_VOTES, Empty())).votes


@router.get("/votes/{id}")
async def get_vote(id: Text, gateway: Gateway) -> Vote:
    return await gateway.bus.call(GET_VOTE, VoteRef(id=id))


@router.delete("/votes/{id}")
async def cancel_vote(id: Text, gateway: Gateway) -> Vote:
    """End the vote as interrupted. One that has already ended stays as it is."""
    return await gateway.bus.call(CANCEL_VOTE, VoteRef(id=id))
