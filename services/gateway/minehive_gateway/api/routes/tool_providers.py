import secrets

from fastapi import APIRouter, WebSocket
from pydantic import ConfigDict, Field

from minehive_gateway.api.middleware.guard import bearer_token, is_api_token
from minehive_gateway.api.parts import Gateway, GatewayParts
from minehive_gateway.api.problems import problem
from minehive_gateway.tool_providers.open_sockets import hash_of
from minehive_gateway.tool_providers.wire import SOCKET_PATH
from minehive_proto.agents.messages import Empty
from minehive_proto.basics import Message, Text, new_id
from minehive_proto.faults import Fault
from minehive_proto.tools import providers
from minehive_proto.tools.providers import Provider, ProviderName, Revocation, TokenHash, check_provider_name

router = APIRouter(tags=["tools"])

TOKEN_PREFIX = "mhp_"  # for the scanners that look for leaked secrets


class NewProviderToken(Message):
    model_config = ConfigDict(extra="forbid")

    name: ProviderName


class ProviderToken(Message):
    id: str
    name: str
    token: str = Field(repr=False, description="Shown only now. It opens the provider socket and nothing else.")


@router.get("/v1/providers")
async def list_providers(gateway: Gateway) -> list[Provider]:
    return (await gateway.bus.call(providers.LIST_PROVIDERS, Empty())).providers


@router.post("/v1/providers", status_code=201)
async def add_provider_token(new: NewProviderToken, gateway: Gateway) -> ProviderToken:
    """Make a token for a provider. Its earlier ones stay valid."""
    made = ProviderToken(id=new_id(), name=new.name, token=TOKEN_PREFIX + secrets.token_urlsafe(32))
    stored = TokenHash(id=made.id, provider=made.name, sha256=hash_of(made.token))
    await gateway.bus.call(providers.ADD_PROVIDER_TOKEN, stored)
    return made


@router.delete("/v1/providers/{name}", status_code=204)
async def revoke_provider_tokens(name: Text, gateway: Gateway, token_id: Text | None = None) -> None:
    """Revoke a provider's tokens, or one of them. Their sockets close, and those sockets' tools go."""
    await gateway.bus.call(providers.REVOKE_PROVIDER, Revocation(provider=name, token=token_id))


@router.websocket(SOCKET_PATH)
async def attend_provider(socket: WebSocket) -> None:
    parts: GatewayParts = socket.app.state.parts
    token = bearer_token(socket)
    try:
        if is_api_token(token, socket.app.state.token):
            await parts.provider_sockets.attend(socket, token=None, provider=_named_provider(socket))
        elif token.startswith(TOKEN_PREFIX):
            await parts.provider_sockets.attend(socket, token=token, provider=None)
        else:
            raise Fault("not_found", "Send `Authorization: Bearer TOKEN`, with one from `minehive tools token NAME`.")
    except Fault as fault:
        status = {"not_found": 401, "invalid": 422}.get(fault.code, 503)
        await socket.send_denial_response(problem(status, fault.detail))


def _named_provider(socket: WebSocket) -> str:
    if "name" not in socket.query_params:
        raise Fault("invalid", "The API token names no provider. Add ?name=NAME.")
    try:
        return check_provider_name(socket.query_params["name"])
    except ValueError as error:
        raise Fault("invalid", str(error)) from None
