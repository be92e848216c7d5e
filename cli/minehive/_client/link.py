"""The client's HTTP link to the gateway. Every failure is a SwarmError."""

import os
from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import asynccontextmanager, contextmanager
from typing import TypeVar
from urllib.parse import quote

import httpx
from pydantic import ValidationError
from pydantic_core import PydanticSerializationError, to_json

from minehive._client.errors import InvalidRequest, SwarmError, Unavailable, error_from
from minehive._errors import BadInput, Problem
from minehive._inputs.keys import fill_from_env_files
from minehive._remote.answers import read_as
from minehive._remote.api import WORK_SECONDS, explain_silence
from minehive._remote.finding import find_swarm

T = TypeVar("T")
# The gateway writes to a quiet event stream every 15 s.
SILENCE_SECONDS = 45


def locate(url: str | None, token: str | None) -> tuple[str, str]:
    """As the command does, but the program's environment stays as it is."""
    settings = dict(os.environ) | {name: v for name, v in (("MINEHIVE_URL", url), ("MINEHIVE_TOKEN", token)) if v}
    if not (url and token):
        fill_from_env_files(settings)
    try:
        url, token = find_swarm(settings)
    except Problem as problem:
        raise (InvalidRequest if isinstance(problem, BadInput) else Unavailable)(str(problem)) from None
    return url.rstrip("/"), token


def segment(name: str) -> str:
    """A name as one part of a path, whatever it holds."""
    if not name.strip():
        raise InvalidRequest("The name or id is empty.")
    return quote(name.strip(), safe="", errors="replace").replace(".", "%2E").replace("%2F", "%252F")


class Link:
    def __init__(self, url: str, token: str) -> None:
        self.url = url
        self._http = httpx.AsyncClient(
            base_url=url,
            headers={"Authorization": f"Bearer {token}", "Content-Type": "application/json"},
            timeout=httpx.Timeout(WORK_SECONDS, connect=5),
            limits=httpx.Limits(max_connections=None, max_keepalive_connections=20, keepalive_expiry=2),
            trust_env=False,  # a proxy would be sent the token of a local swarm
        )

    async def close(self) -> None:
        await self._http.aclose()

    async def send(self, method: str, path: str, body: object = None) -> bytes:
        if not path.startswith("/") or path.startswith("//"):
            raise InvalidRequest(f"{path[:80]!r} is not a path of the API. Write it like /v1/agents.")
        with self._explaining():
            response = await self._http.request(method, path, content=None if body is None else to_json(body))
        if not response.is_success:
            raise error_from(self.url, response.status_code, response.content)
        return response.content

    async def ask(self, shape: type[T], method: str, path: str, body: object = None) -> T:
        return self.read(shape, await self.send(method, path, body))

    def read(self, shape: type[T], content: bytes | str) -> T:
        try:
            return read_as(shape, content)
        except ValidationError:
            raise SwarmError(f"{self.url} gave an answer that this version of minehive cannot read.") from None

    @asynccontextmanager
    async def stream(self, path: str, headers: Mapping[str, str]) -> AsyncIterator[AsyncIterator[bytes]]:
        with self._explaining():
            async with self._http.stream("GET", path, headers=headers, timeout=SILENCE_SECONDS) as response:
                if not response.is_success:
                    raise error_from(self.url, response.status_code, await response.aread())
                yield response.aiter_bytes()

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except (PydanticSerializationError, httpx.InvalidURL) as error:
            raise InvalidRequest(f"This cannot be sent: {error}") from None
        except httpx.HTTPError as error:
            raise Unavailable(explain_silence(self.url, error)) from None
