"""The typed error that crosses the bus."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from pydantic import ValidationError

from minehive_proto.basics import Message

FaultCode = Literal[
    "invalid",  # the request itself is wrong
    "not_items",  # a goal that even a model cannot turn into items
    "not_found",
    "conflict",  # the request is fine, but not in the present state
    "stale",  # the sender's lease has passed to someone else
    "no_model",
    "model_failed",
    "bad_account",  # no credit or a wrong key, which trying again does not mend
    "wait",  # a rate limit or a pause; the same request may work after `retry_seconds`
    "over_budget",
    "unavailable",  # nobody got the request, or could work on it
    "timeout",  # no answer in time; the request may still have taken effect
    "internal",
]
# A model call that ends with one of these is not worth repeating.
LASTING_FAULTS: tuple[FaultCode, ...] = ("no_model", "bad_account", "over_budget")


class FaultReply(Message):
    code: FaultCode
    detail: str
    retry_seconds: float = 0


class Fault(Exception):
    """`detail` is a sentence for a person: the cause and, where there is one, the fix."""

    def __init__(self, code: FaultCode, detail: str, retry_seconds: float = 0) -> None:
        super().__init__(detail)
        self.code: FaultCode = code
        self.detail = detail
        self.retry_seconds = retry_seconds


def explain(error: ValidationError) -> str:
    return explain_issues(error.errors())


def explain_issues(issues: Sequence[Mapping[str, Any]]) -> str:
    """Name each bad field and its fault, but never its value, which may be a secret."""
    return "; ".join(
        f"{'.'.join(map(str, issue['loc'])) or 'value'}: {issue['msg'].removeprefix('Value error, ')}"
        for issue in issues[:5]
    )
