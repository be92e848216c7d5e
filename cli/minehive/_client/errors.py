"""The exceptions of the client."""

import json
from contextlib import suppress

from minehive._remote.api import explain_refusal


class SwarmError(Exception):
    """The text gives the cause and the fix. `trace` finds the request in the swarm's logs."""

    def __init__(self, detail: str, status: int | None = None, trace: str = "") -> None:
        super().__init__(detail)
        self.status = status
        self.trace = trace


class InvalidRequest(SwarmError):
    """The request has to change before another try can work."""


class Unauthorized(SwarmError):
    """The token is wrong, or does not allow this."""


class NotFound(SwarmError):
    """There is no such agent, goal or tool."""


class Conflict(SwarmError):
    """The request is fine, but not in the present state, as when a name is taken."""


class Unavailable(SwarmError):
    """The swarm, or a part of it, is away or too slow. The request may still have taken effect."""


_BY_STATUS: dict[int, type[SwarmError]] = {
    400: InvalidRequest,
    401: Unauthorized,
    403: Unauthorized,
    404: NotFound,
    405: InvalidRequest,
    409: Conflict,
    413: InvalidRequest,
    422: InvalidRequest,
    429: Unavailable,
    503: Unavailable,
    504: Unavailable,
}


def error_from(url: str, status: int, body: bytes) -> SwarmError:
    trace = ""
    with suppress(ValueError, TypeError, KeyError):
        trace = str(json.loads(body)["trace"])
    return _BY_STATUS.get(status, SwarmError)(explain_refusal(url, status, body), status, trace)
