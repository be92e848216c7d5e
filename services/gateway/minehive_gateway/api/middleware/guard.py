"""What every request must pass before a route sees it: the token or a dashboard's session, and limits on its body."""

from collections.abc import Awaitable, Callable
from functools import partial
from secrets import compare_digest

from pydantic_core import from_json
from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from minehive_gateway.api.middleware.session_watch import until_signed_out
from minehive_gateway.api.problems import problem
from minehive_gateway.dashboard.files import is_public
from minehive_gateway.tool_providers.wire import SOCKET_PATH
from minehive_proto.basics import new_id
from minehive_proto.faults import Fault
from minehive_proto.headers import trace_id
from minehive_proto.tools.providers import deeper_than

OPEN_PATHS = ("/healthz", "/readyz")
# Enough for the largest blueprint or profile, however its JSON is laid out and escaped.
MAX_BODY_BYTES = 16 * 2**20
MAX_MEMORY_BYTES = 60 * 2**20
MAX_DEPTH = 32


class _Refusal(Exception):
    def __init__(self, status: int, detail: str, headers: dict[str, str] | None = None) -> None:
        self.response = problem(status, detail, headers)


class RequestGuard:
    def __init__(self, app: ASGIApp, token: str, is_session: Callable[[str], Awaitable[bool]]) -> None:
        self._app = app
        self._is_session = is_session
        self._token = token.strip()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        trace_id.set(new_id())
        if scope["type"] == "websocket":  # the one socket checks its own tokens
            return await (self._app if scope["path"] == SOCKET_PATH else WebSocketClose())(scope, receive, send)
        if scope["path"] in OPEN_PATHS or is_public(scope["path"]):
            return await self._app(scope, receive, send)
        request = Request(scope, receive)
        try:
            session = await self._session_of(request)
            unread: list[Message] = [{"type": "http.request", "body": await _json_body(request)}]
        except _Refusal as refusal:
            return await refusal.response(scope, receive, send)
        except ClientDisconnect:
            return None

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        request.state.session = session
        app = self._app
        if session and request.method == "GET":
            app = until_signed_out(app, partial(self._is_session, session))
        # Every body is JSON, and `curl -d` calls it a form. The token already rules out cross-site forms.
        MutableHeaders(scope=scope)["content-type"] = "application/json"
        return await app(scope, replay, send)

    async def _session_of(self, request: Request) -> str | None:
        """None for the API token. All else that is no open session is refused."""
        given = bearer_token(request)
        if is_api_token(given, self._token):
            return None
        try:
            if await self._is_session(given):
                return given
        except Fault as fault:
            raise _Refusal(503, fault.detail) from None
        raise _Refusal(
            401,
            "Send `Authorization: Bearer TOKEN`, with MINEHIVE_TOKEN or the token kept in MINEHIVE_HOME.",
            {"WWW-Authenticate": "Bearer"},
        )


def bearer_token(connection: HTTPConnection) -> str:
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def is_api_token(given: str, api_token: str) -> bool:
    return bool(given) and compare_digest(given.encode("latin-1"), api_token.encode())


async def _json_body(request: Request) -> bytes:
    body = bytearray()
    limit = MAX_MEMORY_BYTES if request.scope["path"].endswith("/memory") else MAX_BODY_BYTES
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise _Refusal(413, f"The body is larger than {limit // 2**20} MiB.")
    try:
        parsed = from_json(body.decode("utf-8-sig"), allow_inf_nan=False) if body else None
    except ValueError as error:
        raise _Refusal(422, f"The body is not valid JSON in UTF-8: {error}.") from None
    if deeper_than(parsed, MAX_DEPTH):
        raise _Refusal(422, f"The body is nested more than {MAX_DEPTH} levels deep.")
    return bytes(body)
