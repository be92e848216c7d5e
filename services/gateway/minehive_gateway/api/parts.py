"""What the routes work with."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request

from minehive_gateway.access.roles import Roles
from minehive_gateway.access.sessions import Sessions
from minehive_gateway.agents.directory import Directory
from minehive_gateway.areas import AreaStore
from minehive_gateway.placement.leases import Leasing
from minehive_gateway.tool_providers.open_sockets import OpenSockets
from minehive_service.bus import Bus
from minehive_service.tool_list_copy import ToolListCopy
from minehive_store.database import Database
from minehive_store.encryption import Keyring


@dataclass(frozen=True)
class GatewayParts:
    bus: Bus
    database: Database
    directory: Directory
    leasing: Leasing
    roles: Roles
    areas: AreaStore
    tools: ToolListCopy
    provider_sockets: OpenSockets
    sessions: Sessions
    keyring: Keyring


async def _parts(request: Request) -> GatewayParts:
    parts: GatewayParts = request.app.state.parts
    return parts


Gateway = Annotated[GatewayParts, Depends(_parts)]
