"""Reads what follows `REQ:`, `RES:` and `JOB:`."""

import re
from dataclasses import dataclass
from typing import Any

from pydantic import StrictBool

from minehive_proto.basics import Message
from minehive_proto.faults import Fault

_ID = r"([A-Za-z0-9_-]{1,40})"


@dataclass(frozen=True)
class RequestForm:
    ref: str
    action: str
    params: str


class RequestAnswer(Message):
    success: StrictBool
    result: Any = None
    error: Any = None

    @property
    def job(self) -> str | None:
        """The id under which the work goes on."""
        job = self.result.get("job") if isinstance(self.result, dict) else None
        return None if job is None else str(job)


def read_request(rest: str) -> RequestForm:
    found = re.fullmatch(rf"{_ID}\s+(\w{{1,20}})\s*(.*)", rest.strip(), re.ASCII | re.DOTALL)
    if not found:
        raise Fault("invalid", 'I cannot read that request. Write REQ:abc123 give {"item":"iron_ingot","count":5}')
    return RequestForm(found[1], found[2].lower(), found[3])


def read_answer(rest: str) -> tuple[str, RequestAnswer | None]:
    """The id, and the answer if it can be read."""
    found = re.fullmatch(rf"{_ID}\s*(.*)", rest.strip(), re.DOTALL)
    if not found:
        return "", None
    try:
        # Written out again, NaN and infinity become null, which Postgres can hold.
        return found[1], RequestAnswer.model_validate_json(
            RequestAnswer.model_validate_json(found[2]).model_dump_json()
        )
    except ValueError:
        return found[1], None
