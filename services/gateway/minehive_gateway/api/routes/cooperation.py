"""Claims, requests, deals, votes, trust and the codebook."""

from typing import Annotated

from fastapi import APIRouter, Query

from minehive_gateway.api.parts import Gateway
from minehive_proto.agents.messages import API_CALLER, Empty
from minehive_proto.basics import BotName, Text
from minehive_proto.cooperation import deals, requests, votes
from minehive_proto.cooperation.claims import CLAIM_SITE, LIST_CLAIMS, RELEASE_CLAIM, Claim, ClaimRef, NewSite
from minehive_proto.cooperation.talk import VOCABULARY, TrafficQuery, Vocabulary
from minehive_proto.cooperation.trust import EXPLAIN_REPUTATION, LIST_REPUTATIONS, Explanation, Reputation, Subject

router = APIRouter(prefix="/v1", tags=["cooperation"])


@router.get("/claims")
async def list_claims(gateway: Gateway) -> list[Claim]:
    """The claims and intents in force, of bots and players."""
    return (await gateway.bus.call(LIST_CLAIMS, Empty())).claims


@router.post("/claims", status_code=201)
async def claim_site(new: NewSite, gateway: Gateway) -> Claim:
    """Keep the bots from digging and placing in a box for a while. Posting it again prolongs it."""
    return await gateway.bus.call(CLAIM_SITE, new)


@router.delete("/claims/{id}", status_code=204)
async def release_claim(id: Text, gateway: Gateway) -> None:
    """Release a claim of the operator or of a player."""
    await gateway.bus.call(RELEASE_CLAIM, ClaimRef(id=id))


@router.post("/requests", status_code=202)
async def add_request(new: requests.NewRequest, gateway: Gateway) -> requests.Request:
    """Have `sender` ask `target` for something. The request ends within 30 s; longer work goes on as its `job`."""
    return await gateway.bus.call(requests.ADD_REQUEST, requests.Asking(request=new, caller=API_CALLER))


@router.get("/requests")
async def list_requests(query: Annotated[requests.RequestQuery, Query()], gateway: Gateway) -> list[requests.Request]:
    """The newest first."""
    return (await gateway.bus.call(requests.LIST_REQUESTS, query)).requests


@router.get("/requests/{id}")
async def get_request(id: Text, gateway: Gateway) -> requests.Request:
    return await gateway.bus.call(requests.GET_REQUEST, requests.RequestRef(id=id))


@router.post("/deals", status_code=202)
async def add_deal(new: deals.NewDeal, gateway: Gateway) -> deals.DealView:
    """Have the bot `sender` make an offer to `target`. It answers counters by itself."""
    return await gateway.bus.call(deals.ADD_DEAL, deals.Offering(deal=new, caller=API_CALLER))


@router.get("/deals")
async def list_deals(
    gateway: Gateway,
    party: BotName | None = None,
    before: Text | None = None,
    limit: Annotated[int, Query(ge=1, le=100)] = 50,
) -> list[deals.DealView]:
    """The newest first. With a deal's id as `before`, only the older ones."""
    return (await gateway.bus.call(deals.LIST_DEALS, deals.DealQuery(party=party, before=before, limit=limit))).deals


@router.get("/deals/{id}")
async def get_deal(id: Text, gateway: Gateway) -> deals.DealView:
    return await gateway.bus.call(deals.GET_DEAL, deals.DealRef(id=id))


@router.delete("/deals/{id}")
async def cancel_deal(id: Text, gateway: Gateway) -> deals.DealView:
    """Call it off, at no cost to anyone's trust. A struck deal ends a moment later, once its bots have stopped."""
    return await gateway.bus.call(deals.CANCEL_DEAL, deals.DealRef(id=id))


@router.post("/votes", status_code=202)
async def call_vote(new: votes.NewVote, gateway: Gateway) -> votes.Vote:
    """Let the level-5 bots choose the next goal, a site to build on, or hive mode. The result is carried out."""
    return await gateway.bus.call(votes.CALL_VOTE, votes.VoteCall(caller=API_CALLER, bot=None, vote=new))


@router.get("/votes")
async def list_votes(query: Annotated[votes.VoteQuery, Query()], gateway: Gateway) -> list[votes.Vote]:
    """The newest first, without their ballots."""
    return (await gateway.bus.call(votes.LIST_VOTES, query)).votes


@router.get("/votes/{id}")
async def get_vote(id: Text, gateway: Gateway) -> votes.Vote:
    return await gateway.bus.call(votes.GET_VOTE, votes.VoteRef(id=id))


@router.delete("/votes/{id}")
async def cancel_vote(id: Text, gateway: Gateway) -> votes.Vote:
    """End the vote as interrupted. One that has already ended stays as it is."""
    return await gateway.bus.call(votes.CANCEL_VOTE, votes.VoteRef(id=id))


@router.get("/reputation")
async def list_reputations(gateway: Gateway) -> list[Reputation]:
    """The swarm's bots, and the 500 names with the latest events."""
    return (await gateway.bus.call(LIST_REPUTATIONS, Empty())).reputations


@router.get("/reputation/{name}")
async def explain_reputation(name: Text, gateway: Gateway) -> Explanation:
    """A score and the events that it is made of. A name that was never seen is a stranger's, at 0.5."""
    return await gateway.bus.call(EXPLAIN_REPUTATION, Subject(name=name))


@router.get("/vocabulary")
async def get_vocabulary(gateway: Gateway, recent: Annotated[int, Query(ge=0, le=2000)] = 20) -> Vocabulary:
    """The codebook that the swarm has learned, and its `recent` last lines, each as sent and in full."""
    return await gateway.bus.call(VOCABULARY, TrafficQuery(recent=recent))
