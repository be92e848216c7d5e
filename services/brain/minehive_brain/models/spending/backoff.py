"""How long an endpoint is left alone after it failed."""

from dataclasses import dataclass, replace

from minehive_brain.models.providers.failures import ACCOUNT_CAUSES, ModelFailure
from minehive_proto.faults import Fault

FAILURES_IN_A_ROW = 3
LONGEST_SECONDS = 60
ASK_AGAIN_SECONDS = 5

# The other causes lie in one request, and say nothing about the next.
_TROUBLES = {
    "rate_limited": "rate_limited",
    **dict.fromkeys(ACCOUNT_CAUSES, "account"),
    "timeout": "outage",
    "connection": "outage",
    "outage": "outage",
}


@dataclass(frozen=True)
class Pause:
    seconds: float
    """What is left of it."""
    trouble: str
    failures: int
    reason: str


def held_back(pause: Pause) -> Fault | None:
    if pause.seconds <= 0:
        return None
    if pause.trouble == "account":  # waiting does not mend it
        return Fault("bad_account", pause.reason)
    if pause.trouble == "rate_limited":
        return Fault("wait", pause.reason, pause.seconds)
    detail = f"Backing off after {pause.failures} failures in a row. {pause.reason}"
    return Fault("wait", detail, min(pause.seconds, ASK_AGAIN_SECONDS))


def while_probing(pause: Pause) -> Pause:
    """One call finds out whether an outage is over, while the others keep waiting."""
    return replace(pause, seconds=_seconds(pause.failures)) if pause.trouble == "outage" else pause


def after(pause: Pause | None, failure: ModelFailure | None) -> Pause | None:
    """The pause once a call has ended."""
    trouble = _TROUBLES.get(failure.cause) if failure else None
    asked_for = pause.seconds if pause and pause.trouble == "rate_limited" else 0
    if asked_for > 0 and trouble != "rate_limited":  # a call that began before the provider asked for a pause
        return pause
    if not failure or not trouble:
        return None
    failures = pause.failures + 1 if pause and pause.trouble == trouble else 1
    seconds = _seconds(failures)
    if trouble == "rate_limited":
        seconds = max(failure.retry_seconds or _seconds(failures + FAILURES_IN_A_ROW), asked_for)
    return Pause(seconds, trouble, failures, failure.sentence if trouble == "account" else failure.summary)


def _seconds(failures: int) -> float:
    return 0 if failures < FAILURES_IN_A_ROW else min(2 << min(failures - FAILURES_IN_A_ROW, 10), LONGEST_SECONDS)
