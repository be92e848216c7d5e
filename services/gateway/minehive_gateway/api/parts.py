"""What the routes work with."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request

from minehive_gateway.dashboard.sessions import Sessions
from minehive_gateway.directory import Directory
from minehive_gateway.leases import Leasing
from minehive_gateway.providers.switchboard import Switchboard
from minehive_gateway.roles import Roles
from minehive_proto.bus import Bus
from minehive_proto.tool_shelf import ToolShelf
from minehive_store.database import Database
from minehive_store.encryption import Keyring


@dataclass(frozen=True)
class Parts:
    bus: Bus
    database: Database
    directory: Directory
    leasing: Leasing
    roles: Roles
    tools: ToolShelf
    switchboard: Switchboard
    sessions: Sessions
    keyring: Keyring


async def _parts(request: Request) -> Parts:
    parts: Parts = request.app.state.parts
    return parts


Gateway = Annotated[Parts, Depends(_parts)]
