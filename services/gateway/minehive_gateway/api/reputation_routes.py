from fastapi import APIRouter

from minehive_gateway.api.parts import Gateway
from minehive_proto.agents.messages import Empty
from minehive_proto.basics import Text
from minehive_proto.cooperation.trust import EXPLAIN_REPUTATION, LIST_REPUTATIONS, Explanation, Reputation, Subject

router = APIRouter(prefix="/v1", tags=["cooperation"])


@router.get("/reputation")
async def list_reputations(gateway: Gateway) -> list[Reputation]:
    """The swarm's bots, and the 500 names with the latest events."""
    return (await gateway.bus.call(LIST_REPUTATIONS, Empty())).reputations


@router.get("/reputation/{name}")
async def explain_reputation(name: Text, gateway: Gateway) -> Explanation:
    """A score and the events that it is made of. A name that was never seen is a stranger's, at 0.5."""
    return await gateway.bus.call(EXPLAIN_REPUTATION, Subject(name=name))
