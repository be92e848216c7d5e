"""Counts and times the API's requests, and refuses more of them at once than the gateway can hold."""

import time

from prometheus_client import Counter, Gauge, Histogram
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from minehive_gateway.api.problems import problem
from minehive_service.metrics import SECONDS

MAX_OPEN_REQUESTS = 2000

_ANSWERS = Counter("minehive_http_requests", "API requests that got past the token", ["route", "status"])
_SECONDS = Histogram("minehive_http_seconds", "How long until an answer began", ["route"], buckets=SECONDS)
_OPEN = Gauge("minehive_open_http_requests", "API requests being answered, event streams included")


class RequestMeter:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._open = 0
        _OPEN.set_function(lambda: self._open)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        began, is_answered = time.monotonic(), False

        def count(status: int) -> None:
            nonlocal is_answered
            is_answered = True
            # The route's pattern and never the path, which would let a caller make up labels.
            route = scope.get("route")
            label = f"{scope['method']} {route.path}" if route and status != 405 else "none"
            _ANSWERS.labels(label, status).inc()
            _SECONDS.labels(label).observe(time.monotonic() - began)

        async def counting(message: Message) -> None:
            if message["type"] == "http.response.start":
                count(message["status"])
            await send(message)

        if self._open >= MAX_OPEN_REQUESTS:
            busy = problem(429, f"{MAX_OPEN_REQUESTS} requests are open already. Try again soon.", {"Retry-After": "1"})
            return await busy(scope, receive, counting)
        self._open += 1
        try:
            await self._app(scope, receive, counting)
        except Exception:
            if not is_answered:
                count(500)
            raise
        finally:
            self._open -= 1
