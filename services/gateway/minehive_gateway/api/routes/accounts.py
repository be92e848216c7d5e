"""The bots' Microsoft accounts, and the stored secrets that no key opens."""

from fastapi import APIRouter

from minehive_gateway.access import accounts
from minehive_gateway.api.parts import Gateway
from minehive_proto.agents.messages import Account
from minehive_proto.basics import BotName
from minehive_store.stored_secrets import lost_secrets

router = APIRouter(prefix="/v1", tags=["accounts"])


@router.put("/accounts/{name}", status_code=204, include_in_schema=False)
async def put_account(name: BotName, account: Account, gateway: Gateway) -> None:
    """For `minehive login` alone: the body has a library's shape, which is not ours to promise."""
    await accounts.put(gateway.database, name, account, gateway.keyring)
    await gateway.directory.try_again(name)


@router.delete("/accounts/{name}", status_code=204)
async def remove_account(name: BotName, gateway: Gateway) -> None:
    """Forget the Microsoft account that `minehive login` stored for a bot."""
    await accounts.remove(gateway.database, name)


@router.get("/lost-secrets")
async def list_lost_secrets(gateway: Gateway) -> list[str]:
    """A sentence for each stored secret that the swarm's keys do not open, with how to enter it again."""
    async with gateway.database.transaction() as connection:
        return await lost_secrets(connection, gateway.keyring)
