"""The sockets that this copy of the gateway holds, and the registry's way to them."""

import hashlib
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from minehive_gateway.agents.directory import Directory
from minehive_gateway.tool_providers.accepted_socket import AcceptedSocket
from minehive_proto.basics import new_id
from minehive_proto.faults import Fault
from minehive_proto.tools.calls import ToolResult
from minehive_proto.tools.providers import CLOSE_CONNECTION, OPEN_CONNECTION, RUN_TOOL, Connection, ProviderCall
from minehive_service.bus import Bus

MAX_REASON_BYTES = 120  # of a close frame


def hash_of(token: str) -> str:
    """A token is 256 random bits, so it needs no salt and no slow hash."""
    return hashlib.sha256(token.encode()).hexdigest()


class OpenSockets:
    def __init__(self, bus: Bus, directory: Directory) -> None:
        self._id = new_id()
        self._bus = bus
        self._directory = directory
        self._sockets: dict[str, AcceptedSocket] = {}

    async def open(self) -> None:
        await self._bus.serve(RUN_TOOL.at(self._id), self._run_tool)

    async def attend(self, socket: WebSocket, *, token: str | None, provider: str | None) -> None:
        """Raises a Fault only before the socket is accepted."""
        sha256 = None if token is None else hash_of(token)
        connection = Connection(id=new_id(), gateway=self._id, sha256=sha256, provider=provider)
        name = (await self._bus.call(OPEN_CONNECTION, connection)).name
        held = self._sockets[connection.id] = AcceptedSocket(socket, connection, name, self._bus, self._directory)
        try:
            await socket.accept()
            code, reason = await held.attend()
        finally:
            del self._sockets[connection.id]
            with suppress(Fault):  # its lease ends anyway
                await self._bus.call(CLOSE_CONNECTION, connection)
        with suppress(WebSocketDisconnect, RuntimeError):  # it may be closed already
            await socket.close(code, reason.encode()[:MAX_REASON_BYTES].decode(errors="ignore"))

    async def _run_tool(self, asked: ProviderCall) -> ToolResult:
        if held := self._sockets.get(asked.connection):
            return await held.ask(asked)
        return ToolResult(status="failed", text=f"The provider of {asked.call.tool} has left.")
