"""One connection of a provider to the gateway."""

import asyncio
import itertools
import json
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any
from urllib.parse import urlencode

from pydantic_core import to_json
from websockets import CloseCode, ConnectionClosed, InvalidStatus, WebSocketException
from websockets.asyncio.client import ClientConnection, connect

from minehive._client.calls import ToolCall
from minehive._client.errors import InvalidRequest, Unauthorized, Unavailable, error_from
from minehive._client.handlers import Handler
from minehive._remote.api import explain_silence
from minehive_proto.agents.messages import Caller
from minehive_proto.basics import Outcome, storable
from minehive_service.background import Tasks

PING_SECONDS = 5
_LOST = "The connection to the swarm was lost."


class ProviderSocket:
    def __init__(self, connection: ClientConnection, handlers: Mapping[str, Handler]) -> None:
        self._connection = connection
        self._handlers = handlers
        self._numbers = itertools.count(1)
        self._awaited: dict[int, asyncio.Future[dict[str, Any]]] = {}
        self._calls: dict[str, asyncio.Task[None]] = {}
        self._tasks = Tasks()
        self._reading = self._tasks.start(self._read())

    async def register(self, handler: Handler) -> None:
        result = await self._ask(type="register", **handler.registration)
        if not result["ok"]:
            raise InvalidRequest(f"The tool {handler.name} was refused. {result['text']}")

    async def unregister(self, name: str) -> None:
        await self._ask(type="unregister", name=name)

    async def watch(self, seconds: float | None) -> None:
        """Returns after that long, and raises once the connection has ended."""
        if not (await asyncio.wait([self._reading], timeout=seconds))[0]:
            return
        if self._connection.close_code == CloseCode.POLICY_VIOLATION:
            raise Unauthorized(self._connection.close_reason or "The provider's token was revoked.")
        raise Unavailable(_LOST)

    async def close(self) -> None:
        await self._tasks.cancel()
        await self._connection.close()

    async def _ask(self, **message: Any) -> dict[str, Any]:
        number = next(self._numbers)
        result = self._awaited[number] = asyncio.Future()
        try:
            await self._send({"id": number, **message})
            endings: list[asyncio.Future[Any]] = [result, self._reading]
            await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
        finally:
            del self._awaited[number]
        if not result.done():
            raise Unavailable(_LOST)
        return result.result()

    async def _send(self, message: Mapping[str, object]) -> None:
        with suppress(ConnectionClosed):  # the reader notices it too
            await self._connection.send(to_json(message), text=True)

    async def _read(self) -> None:
        with suppress(ConnectionClosed):
            async for text in self._connection:
                match json.loads(text):
                    case {"type": "result", "id": number} as result if number in self._awaited:
                        self._awaited[number].set_result(result)
                    case {"type": "call", "id": id} as call:
                        self._calls[id] = self._tasks.start(self._answer(id, call))
                    case {"type": "cancel", "id": id} if id in self._calls:
                        self._calls.pop(id).cancel()

    async def _answer(self, id: str, message: Mapping[str, Any]) -> None:
        try:
            reply: dict[str, object] = {"text": "The tool has just been unregistered.", "error": True}
            if handler := self._handlers.get(message["tool"]):
                caller = Caller.model_validate(message["caller"])
                call = ToolCall(message["arguments"], caller, message["agent"], partial(self._command, id))
                reply = await handler.answer(call)
            await self._send({"type": "reply", "id": id, **reply})
        finally:
            self._calls.pop(id, None)

    async def _command(self, call: str, text: str, agent: str | None) -> Outcome:
        result = await self._ask(type="command", call=call, text=storable(text), agent=agent)
        return Outcome.model_validate({"status": "refused"} | result)


@asynccontextmanager
async def open_socket(
    url: str, token: str, name: str, handlers: Mapping[str, Handler]
) -> AsyncIterator[ProviderSocket]:
    try:
        connection = await connect(
            f"ws{url[4:]}/v1/provider-socket?{urlencode({'name': name})}",
            additional_headers={"Authorization": f"Bearer {token}"},
            compression=None,
            proxy=None,  # a proxy would be sent the token of a local swarm
            ping_interval=PING_SECONDS,
            close_timeout=1,
        )
    except InvalidStatus as refusal:
        status = refusal.response.status_code
        error = error_from(url, status, bytes(refusal.response.body))
        raise (Unavailable(str(error), status) if status >= 500 else error) from None
    except (OSError, WebSocketException) as error:
        raise Unavailable(explain_silence(url, error)) from None
    socket = ProviderSocket(connection, handlers)
    try:
        yield socket
    finally:
        await socket.close()
