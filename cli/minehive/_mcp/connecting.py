"""Connections of the official MCP client."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager

import httpx2
from mcp import Client
from mcp.client.streamable_http import streamable_http_client


@asynccontextmanager
async def http_client(url: str, headers: Mapping[str, str]) -> AsyncIterator[Client]:
    """An HTTP refusal is raised as such, since the SDK would report it without its status."""

    async def check(response: httpx2.Response) -> None:
        if response.request.method == "POST" and response.status_code in (401, 403):
            await response.aread()
            response.raise_for_status()

    async with (
        httpx2.AsyncClient(
            headers=headers, timeout=httpx2.Timeout(None, connect=5), trust_env=False, event_hooks={"response": [check]}
        ) as http,
        Client(streamable_http_client(url, http_client=http), cache=None, validate_tool_results=False) as client,
    ):
        yield client


def root_cause(error: BaseException) -> BaseException:
    """The SDK's task groups wrap what went wrong."""
    return root_cause(error.exceptions[0]) if isinstance(error, BaseExceptionGroup) else error
