"""A program's own tools, offered to the bots for as long as it is connected."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NoReturn, Self, TypeVar, Unpack, overload

from minehive._client.errors import InvalidRequest, NotFound, SwarmError, Unavailable
from minehive._client.handlers import Handler, ToolOptions
from minehive._client.link import locate
from minehive._client.provider_socket import ProviderSocket, open_socket

log = logging.getLogger("minehive")

Function = TypeVar("Function", bound=Callable[..., Any])
RECONNECT_SECONDS = 1.0
RETRY_SECONDS = 5.0


class Provider:
    """Without `url` and `token`, it finds them as the minehive command does, anew for each connection."""

    def __init__(self, name: str, url: str | None = None, token: str | None = None) -> None:
        self.name = name
        self._url, self._token = url, token
        self._handlers: dict[str, Handler] = {}
        self._socket: ProviderSocket | None = None
        self._serving: asyncio.Task[NoReturn] | None = None
        self._complaints: set[str] = set()

    @overload
    def tool(self, function: Function, /, **options: Unpack[ToolOptions]) -> Function: ...
    @overload
    def tool(self, /, **options: Unpack[ToolOptions]) -> Callable[[Function], Function]: ...
    def tool(self, function: Any = None, /, **options: Unpack[ToolOptions]) -> Any:
        """Make a typed function, sync or async, a tool. The function itself stays as it is."""
        if function is None:
            return lambda function: self.tool(function, **options)
        if self._serving:
            raise RuntimeError("The provider is running already. Add a tool with `await provider.register(function)`.")
        handler = Handler(function, options)
        self._handlers[handler.name] = handler
        return function

    async def register(self, function: Callable[..., object], /, **options: Unpack[ToolOptions]) -> None:
        """Add or replace a tool while the provider runs. Between connections, it waits for the next one."""
        handler = Handler(function, options)
        replaced = self._handlers.get(handler.name)
        self._handlers[handler.name] = handler
        try:
            if self._socket:
                with suppress(Unavailable):
                    await self._socket.register(handler)
        except InvalidRequest:
            self._handlers.pop(handler.name, None)
            self._handlers.update({replaced.name: replaced} if replaced else {})
            raise

    async def unregister(self, name: str) -> None:
        if self._handlers.pop(name, None) is None:
            raise NotFound(f"{self.name} has no tool named {name}.")
        if self._socket:
            with suppress(Unavailable):  # its tools went with the connection
                await self._socket.unregister(name)

    def run(self) -> None:
        """Serve until Ctrl-C, as a script's last line. A refused token or tool ends the script with the reason."""
        logging.basicConfig(format="%(message)s")
        log.setLevel(log.level or logging.INFO)
        try:
            asyncio.run(self.serve())
        except KeyboardInterrupt:
            pass
        except SwarmError as error:
            raise SystemExit(str(error)) from None

    async def serve(self) -> None:
        """Serve until cancelled. If no swarm is running, wait for one."""
        serving = self._start(asyncio.Event(), waits=True)
        try:
            await serving
        finally:
            self._serving = None

    async def __aenter__(self) -> Self:
        """Returns once the tools are registered, and serves them in the background."""
        ready = asyncio.Event()
        serving = self._start(ready, waits=False)
        serving.add_done_callback(lambda _: ready.set())
        try:
            await ready.wait()
            if serving.done():
                serving.result()
        except BaseException:
            self._serving = None
            serving.cancel()
            raise
        serving.add_done_callback(self._tell_of_end)
        return self

    async def __aexit__(self, *_: object) -> None:
        serving, self._serving = self._serving, None
        assert serving
        serving.cancel()
        await asyncio.wait([serving])
        if not serving.cancelled():
            serving.result()

    def _start(self, ready: asyncio.Event, *, waits: bool) -> "asyncio.Task[NoReturn]":
        if self._serving:
            raise RuntimeError("The provider is running already.")
        self._serving = asyncio.create_task(self._stay_connected(ready, waits=waits))
        return self._serving

    async def _stay_connected(self, ready: asyncio.Event, *, waits: bool) -> NoReturn:
        while True:
            try:
                await self._serve_connection(ready)
            except Unavailable as error:
                if not (waits or ready.is_set()):
                    raise
                self._complain(f"{error} {self.name} keeps trying.")
            await asyncio.sleep(RECONNECT_SECONDS)

    async def _serve_connection(self, ready: asyncio.Event) -> NoReturn:
        url, token = locate(self._url, self._token)
        async with open_socket(url, token, self.name, self._handlers) as socket:
            self._socket = socket
            try:
                refused = await self._register_all(socket, list(self._handlers.values()), strict=not ready.is_set())
                log.info("%s offers %s at %s", self.name, ", ".join(self._handlers) or "no tools yet", url)
                ready.set()
                while refused:  # someone took the name meanwhile, and may give it back
                    await socket.watch(RETRY_SECONDS)
                    refused = await self._register_all(socket, refused, strict=False)
                self._complaints.clear()
                while True:
                    await socket.watch(None)
            finally:
                self._socket = None

    async def _register_all(self, socket: ProviderSocket, handlers: list[Handler], *, strict: bool) -> list[Handler]:
        """Returns those that were refused."""
        refused = []
        for handler in handlers:
            try:
                if self._handlers.get(handler.name) is handler:
                    await socket.register(handler)
            except InvalidRequest as error:
                if strict:
                    raise
                self._complain(str(error))
                refused.append(handler)
        return refused

    def _tell_of_end(self, serving: "asyncio.Task[NoReturn]") -> None:
        """At once, since the block raises the cause only as it ends."""
        if not serving.cancelled():
            log.error("%s has stopped offering its tools. %s", self.name, serving.exception())

    def _complain(self, text: str) -> None:
        if text not in self._complaints:
            self._complaints.add(text)
            log.warning("%s", text)
