from fastapi import APIRouter

from minehive_gateway.api.parts import Gateway
from minehive_proto.agents.messages import Empty
from minehive_proto.basics import Text
from minehive_proto.cooperation.claims import CLAIM_SITE, LIST_CLAIMS, RELEASE_CLAIM, Claim, ClaimRef, NewSite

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
