import asyncio
import importlib

from fastapi import APIRouter
from starlette.types import Receive, Scope, Send

router = APIRouter()


class _Endpoint:
    """The SDK is loaded on first use, and beside the event loop, since it would make the start half as long again."""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        serving = await asyncio.to_thread(importlib.import_module, "minehive_gateway.api.mcp_server.server")
        await serving.answer(scope, receive, send)


router.add_route("/mcp", _Endpoint(), methods=["GET", "POST", "DELETE"], include_in_schema=False)  # type: ignore[arg-type]
