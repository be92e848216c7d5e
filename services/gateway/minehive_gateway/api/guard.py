"""What every request must pass before a route sees it: the token, and limits on its body."""

from secrets import compare_digest

from pydantic_core import from_json
from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from minehive_gateway.api.problems import problem
from minehive_proto.basics import new_id
from minehive_proto.logs import trace_id

OPEN_PATHS = ("/healthz", "/readyz")
MAX_BODY_BYTES = 512 * 1024
MAX_DEPTH = 32


class _Refusal(Exception):
    def __init__(self, status: int, detail: str, headers: dict[str, str] | None = None) -> None:
        self.response = problem(status, detail, headers)


class Guard:
    def __init__(self, app: ASGIApp, token: str) -> None:
        self._app = app
        self._token = token.strip().encode()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        trace_id.set(new_id())
        if scope["path"] in OPEN_PATHS:
            return await self._app(scope, receive, send)
        request = Request(scope, receive)
        try:
            self._check_token(request)
            unread: list[Message] = [{"type": "http.request", "body": await _json_body(request)}]
        except _Refusal as refusal:
            return await refusal.response(scope, receive, send)
        except ClientDisconnect:
            return None

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        # Every body is JSON, and `curl -d` calls it a form. The token already rules out cross-site forms.
        MutableHeaders(scope=scope)["content-type"] = "application/json"
        return await self._app(scope, replay, send)

    def _check_token(self, request: Request) -> None:
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() != "bearer" or not compare_digest(token.strip().encode("latin-1"), self._token):
            raise _Refusal(
                401,
                "Send `Authorization: Bearer TOKEN`, with MINEHIVE_TOKEN or the token kept in MINEHIVE_HOME.",
                {"WWW-Authenticate": "Bearer"},
            )


async def _json_body(request: Request) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_BODY_BYTES:
            raise _Refusal(413, f"The body is larger than {MAX_BODY_BYTES // 1024} KiB.")
    try:
        parsed = from_json(body.decode("utf-8-sig"), allow_inf_nan=False) if body else None
    except ValueError as error:
        raise _Refusal(422, f"The body is not valid JSON in UTF-8: {error}.") from None
    if _deeper_than(parsed, MAX_DEPTH):
        raise _Refusal(422, f"The body is nested more than {MAX_DEPTH} levels deep.")
    return bytes(body)


def _deeper_than(value: object, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    children = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(_deeper_than(child, levels - 1) for child in children)
