"""How a request goes, as pure functions of its row, its job, what is heard and the time."""

import re
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal

from minehive_coop.social.jobs.transitions import Job
from minehive_coop.social.requests.forms import RequestAnswer
from minehive_proto.basics import Ending, Message
from minehive_proto.cooperation.forms import chat_json
from minehive_proto.cooperation.requests import REQUEST_SECONDS
from minehive_proto.cooperation.trust import Conduct

# Items that were tossed along with the answer are still on their way for this long.
ARRIVAL_SECONDS = 10
_COORDINATES = re.compile(r"-?\d+, -?\d+, -?\d+")

Route = Literal[
    "inner",  # between two of our bots
    "inbound",  # from a player or foreign bot, in chat
    "outbound",  # to one
    "on_behalf",  # an operator asks for one, who waits for no RES
]


class Ticket(Message):
    id: str
    ref: str
    sender: str
    target: str
    action: str
    params: dict[str, Any]
    route: Route
    deadline: datetime
    is_guest: bool = False
    whisper: bool = False
    is_long: bool = False
    """Its answer is a job id."""
    status: Literal["pending"] | Ending = "pending"
    reason: str = ""
    result: Any = None
    job: str | None = None
    is_claimed: bool = False
    """A foreign target has given its word."""
    is_open: bool = True
    """It, or its job, has yet to end."""
    cost: int = 0


@dataclass(frozen=True)
class Transition:
    """The new state, and what must happen in the same transaction."""

    ticket: Ticket
    says: list[str] = field(default_factory=list)
    """From the target to the sender."""
    job_seconds: float | None = None
    """The time that the job has left."""
    conduct: Conduct | None = None


def answer_form(ticket: Ticket) -> str:
    return _form(ticket, f"RES:{ticket.ref}", ticket.status, ticket.reason, ticket.result)


def end(
    ticket: Ticket, status: Ending, reason: str, result: Any = None, job_seconds: float | None = None
) -> Transition:
    if ticket.is_guest and ticket.action == "status" and result:
        result = {name: value for name, value in result.items() if name != "position"}
    facts = {"status": status, "reason": reason, "result": result, "is_open": ticket.job is not None}
    ended = ticket.model_copy(update=facts)
    return Transition(ended, [answer_form(ended)] if ticket.route in ("inner", "inbound") else [], job_seconds)


def advance(ticket: Ticket, job: Job | None, now: datetime) -> Transition | None:
    """What the job's ending or the deadline brings about."""
    if not ticket.is_open:
        return None
    if job and not job.is_open:
        return _close(ticket, job)
    if ticket.status != "pending" or now < ticket.deadline:
        return None
    if ticket.is_claimed:
        reason = f"{ticket.target} said that it was done, but the items did not arrive."
        return end(ticket, "failed", reason, job_seconds=ARRIVAL_SECONDS)
    return end(ticket, "timed_out", f"{ticket.target} did not answer within {REQUEST_SECONDS} s.", job_seconds=0)


def awaits(ticket: Ticket, speaker: str, now: datetime) -> bool:
    """Whether a RES from the speaker would count: only the target's first, and only in time."""
    return (
        _is_from_target(ticket, speaker)
        and ticket.status == "pending"
        and not ticket.is_claimed
        and now < ticket.deadline
    )


def hear_answer(ticket: Ticket, speaker: str, answer: RequestAnswer, now: datetime) -> Transition | None:
    if not awaits(ticket, speaker, now):
        return None
    if not answer.success:
        return end(
            ticket, "refused", f"{ticket.target} refused: {_words(answer.error or answer.result)}", job_seconds=0
        )
    claimed = ticket.model_copy(update={"is_claimed": True, "result": answer.result})
    if ticket.job and not (ticket.is_long or answer.job):
        return Transition(claimed)
    return end(claimed, "done", f"{ticket.target} answered: {_words(answer.result)}", answer.result)


def is_ended_by(ticket: Ticket, speaker: str, job: str) -> bool:
    """Whether a JOB form ends the watch. Whatever it says, what has arrived decides."""
    is_meant = job in (ticket.ref, RequestAnswer(success=True, result=ticket.result).job)
    return is_meant and _is_from_target(ticket, speaker) and ticket.status == "done"


def _is_from_target(ticket: Ticket, speaker: str) -> bool:
    return ticket.route == "outbound" and speaker.lower() == ticket.target.lower()


def _close(ticket: Ticket, job: Job) -> Transition:
    assert job.status not in ("queued", "preparing", "running")
    result = job.data.get("result", job.reason) if job.status == "done" else None
    if ticket.status == "pending":
        turn = end(ticket, job.status, job.reason, ticket.result if ticket.is_claimed else result)
    elif ticket.is_long and ticket.status == "done" and ticket.route in ("inner", "inbound"):
        turn = Transition(ticket, [_form(ticket, f"JOB:{ticket.id}", job.status, job.reason, result)])
    else:
        turn = Transition(ticket)
    # A gift that a guest dodges has cost the bot its time all the same.
    closed = turn.ticket.model_copy(update={"is_open": False, "cost": ticket.cost if job.sent_at else 0})
    return Transition(closed, turn.says, conduct=_conduct(ticket, job))


def _conduct(ticket: Ticket, job: Job) -> Conduct | None:
    """Only a word that was given can be broken. A guest could make a bot fail, and so could a busy receiver."""
    has_given_word = ticket.is_claimed or (ticket.route != "outbound" and (ticket.is_long or job.status == "failed"))
    has_failed = job.is_doers_fault and has_given_word and not ticket.is_guest
    if not (job.status == "done" or has_failed):
        return None
    return Conduct(
        subject=ticket.target,
        observer=ticket.sender,
        kind="failed" if has_failed else "fulfilled",
        items=job.action.needs,
        source=f"request {ticket.id}",
        outsider=ticket.route in ("inbound", "on_behalf"),
    )


def _form(ticket: Ticket, head: str, status: str, reason: str, result: Any) -> str:
    body = chat_json({"success": True, "result": result} if status == "done" else {"success": False, "result": reason})
    return f"{head} {_COORDINATES.sub('(hidden)', body) if ticket.is_guest else body}"


def _words(value: Any) -> str:
    return (value if isinstance(value, str) else chat_json(value))[:500] if value is not None else "(no details)"
