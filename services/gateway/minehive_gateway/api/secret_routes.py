from fastapi import APIRouter

from minehive_gateway.api.parts import Gateway
from minehive_store.stored_secrets import lost_secrets

router = APIRouter(prefix="/v1", tags=["accounts"])


@router.get("/lost-secrets")
async def list_lost_secrets(gateway: Gateway) -> list[str]:
    """A sentence for each stored secret that the swarm's keys do not open, with how to enter it again."""
    async with gateway.database.transaction() as connection:
        return await lost_secrets(connection, gateway.keyring)
