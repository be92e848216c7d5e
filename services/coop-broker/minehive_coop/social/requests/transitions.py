"""How a request goes, as pure functions of its row, its job, what is heard and the time."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal

from minehive_coop.social.jobs.transitions import Job
from minehive_coop.social.requests.forms import RequestAnswer
from minehive_game.words.hiding import without_coordinates
from minehive_proto.basics import Ending, Message
from minehive_proto.cooperation.forms import chat_json
from minehive_proto.cooperation.requests import REQUEST_SECONDS
from minehive_proto.cooperation.trust import Conduct

# Items that were tossed along with the answer are still on their way for this long.
ARRIVAL_SECONDS = 10

Route = Literal[
    "inner",  # between two of our bots
    "inbound",  # from a player or foreign bot, in chat
    "outbound",  # to one
    "on_behalf",  # an operator asks for one, who waits for no RES
]


class StoredRequest(Message):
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

    request: StoredRequest
    says: list[str] = field(default_factory=list)
    """From the target to the sender."""
    job_seconds: float | None = None
    """The time that the job has left."""
    conduct: Conduct | None = None


def answer_form(request: StoredRequest) -> str:
    return _form(request, f"RES:{request.ref}", request.status, request.reason, request.result)


def end(
    request: StoredRequest, status: Ending, reason: str, result: Any = None, job_seconds: float | None = None
) -> Transition:
    if request.is_guest and request.action == "status" and result:
        result = {name: value for name, value in result.items() if name not in ("position", "dimension")}
    facts = {"status": status, "reason": reason, "result": result, "is_open": request.job is not None}
    ended = request.model_copy(update=facts)
    return Transition(ended, [answer_form(ended)] if request.route in ("inner", "inbound") else [], job_seconds)


def advance(request: StoredRequest, job: Job | None, now: datetime) -> Transition | None:
    """What the job's ending or the deadline brings about."""
    if not request.is_open:
        return None
    if job and not job.is_open:
        return _close(request, job)
    if request.status != "pending" or now < request.deadline:
        return None
    if request.is_claimed:
        reason = f"{request.target} said that it was done, but the items did not arrive."
        return end(request, "failed", reason, job_seconds=ARRIVAL_SECONDS)
    return end(request, "timed_out", f"{request.target} did not answer within {REQUEST_SECONDS} s.", job_seconds=0)


def awaits(request: StoredRequest, speaker: str, now: datetime) -> bool:
    """Whether a RES from the speaker would count: only the target's first, and only in time."""
    return (
        _is_from_target(request, speaker)
        and request.status == "pending"
        and not request.is_claimed
        and now < request.deadline
    )


def hear_answer(request: StoredRequest, speaker: str, answer: RequestAnswer, now: datetime) -> Transition | None:
    if not awaits(request, speaker, now):
        return None
    if not answer.success:
        return end(
            request, "refused", f"{request.target} refused: {_words(answer.error or answer.result)}", job_seconds=0
        )
    claimed = request.model_copy(update={"is_claimed": True, "result": answer.result})
    if request.job and not (request.is_long or answer.job):
        return Transition(claimed)
    return end(claimed, "done", f"{request.target} answered: {_words(answer.result)}", answer.result)


def is_ended_by(request: StoredRequest, speaker: str, job: str) -> bool:
    """Whether a JOB form ends the watch. Whatever it says, what has arrived decides."""
    is_meant = job in (request.ref, RequestAnswer(success=True, result=request.result).job)
    return is_meant and _is_from_target(request, speaker) and request.status == "done"


def _is_from_target(request: StoredRequest, speaker: str) -> bool:
    return request.route == "outbound" and speaker.lower() == request.target.lower()


def _close(request: StoredRequest, job: Job) -> Transition:
    assert job.status not in ("queued", "preparing", "running")
    result = job.data.get("result", job.reason) if job.status == "done" else None
    if request.status == "pending":
        turn = end(request, job.status, job.reason, request.result if request.is_claimed else result)
    elif request.is_long and request.status == "done" and request.route in ("inner", "inbound"):
        turn = Transition(request, [_form(request, f"JOB:{request.id}", job.status, job.reason, result)])
    else:
        turn = Transition(request)
    # A gift that a guest dodges has cost the bot its time all the same.
    closed = turn.request.model_copy(update={"is_open": False, "cost": request.cost if job.sent_at else 0})
    return Transition(closed, turn.says, conduct=_conduct(request, job))


def _conduct(request: StoredRequest, job: Job) -> Conduct | None:
    """Only a word that was given can be broken. A guest could make a bot fail, and so could a busy receiver."""
    has_given_word = request.is_claimed or (request.route != "outbound" and (request.is_long or job.status == "failed"))
    has_failed = job.is_doers_fault and has_given_word and not request.is_guest
    if not (job.status == "done" or has_failed):
        return None
    return Conduct(
        subject=request.target,
        observer=request.sender,
        kind="failed" if has_failed else "fulfilled",
        items=job.action.needs,
        source=f"request {request.id}",
        outsider=request.route in ("inbound", "on_behalf"),
    )


def _form(request: StoredRequest, head: str, status: str, reason: str, result: Any) -> str:
    body = chat_json({"success": True, "result": result} if status == "done" else {"success": False, "result": reason})
    return f"{head} {without_coordinates(body) if request.is_guest else body}"


def _words(value: Any) -> str:
    return (value if isinstance(value, str) else chat_json(value))[:500] if value is not None else "(no details)"
