from fastapi import APIRouter

from minehive_gateway import accounts
from minehive_gateway.api.parts import Gateway
from minehive_proto.agents.messages import Account
from minehive_proto.basics import BotName

router = APIRouter(prefix="/v1/accounts", tags=["accounts"])


@router.put("/{name}", status_code=204, include_in_schema=False)
async def put_account(name: BotName, account: Account, gateway: Gateway) -> None:
    """For `minehive login` alone: the body has a library's shape, which is not ours to promise."""
    async with gateway.database.transaction() as connection:
        await accounts.put(connection, name, account, gateway.keyring)
    await gateway.directory.try_again(name)


@router.delete("/{name}", status_code=204)
async def remove_account(name: BotName, gateway: Gateway) -> None:
    """Forget the Microsoft account that `minehive login` stored for a bot."""
    async with gateway.database.transaction() as connection:
        await accounts.remove(connection, name)
