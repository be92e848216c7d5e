"""How a job goes, as pure functions."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any

from minehive_coop.social.actions.action import Action
from minehive_coop.social.actions.build import BuildAction
from minehive_proto.basics import Ending, Items, Message, Outcome, describe_items
from minehive_proto.cooperation.requests import OPEN_JOB, OpenJob

# A bot ends its own part in time. This is how much longer the broker waits to hear of it.
REPORT_TIME = timedelta(seconds=10)
# By then an order has either reached its bot or been given up.
SENDING_TIME = timedelta(seconds=7)
# A job that is found this long past its deadline had no broker to look after it.
NEGLECT_TIME = timedelta(seconds=5)
_OUTAGES = ("outage", "disconnected")
# The server hung. What it did with the last click is unknown, so the work is not repeated as after an outage.
SERVER_HUNG = "no_answer"
_RECEIVERS_DOING = ("not_seen", "not_received", "inventory_full")


class Job(Message):
    id: str
    origin: str
    """The owner of the promises that it may use."""
    doer: str
    beneficiary: str | None
    is_watched: bool
    """The doer is no bot of ours, and the beneficiary sees what comes of its word."""
    action: Action
    status: OpenJob | Ending
    reason: str = ""
    data: dict[str, Any]
    goal: str | None = None
    """The hive's goal that gets the items first, or that is the whole of a build."""
    catcher: str | None = None
    cancelled: str | None = None
    """Why it was called off."""
    sent_at: datetime | None = None
    deadline: datetime

    @property
    def is_open(self) -> bool:
        return self.status in OPEN_JOB

    @property
    def bot(self) -> str:
        """The one of ours whose report ends it."""
        return (self.is_watched and self.beneficiary) or self.doer

    @property
    def is_with_hive(self) -> bool:
        """It waits for its goal to end, and not for a bot's report."""
        is_build = not self.is_watched and isinstance(self.action, BuildAction)
        return self.is_open and self.goal is not None and (is_build or self.status == "preparing")

    @property
    def delivered(self) -> Items:
        """What was seen to reach the beneficiary."""
        return dict(self.data.get("received") or self.data.get("gained") or {})

    @property
    def was_outage(self) -> bool:
        """A runtime, broker, bus or connection of ours failed. The status is then `interrupted`."""
        return self.data.get("code") in _OUTAGES

    @property
    def is_doers_fault(self) -> bool:
        return self.status in ("failed", "timed_out") and self.data.get("code") not in _RECEIVERS_DOING


def outage(text: str) -> Outcome:
    return Outcome(status="interrupted", text=text, data={"code": "outage"})


def lost_track(job: Job, text: str) -> Outcome:
    """For a running job whose bot has made no report."""
    if job.is_watched or not job.beneficiary or not job.action.delivers:
        return outage(text)
    doubt = f"It is unknown whether {describe_items(job.action.delivers)} reached {job.beneficiary}."
    return Outcome(
        status="interrupted", text=f"{text} {doubt}", data={"code": "outage", "unknown": job.action.delivers}
    )


def judge_report(job: Job, agent: str, outcome: Outcome, now: datetime) -> Outcome | None:
    """The ending that a bot's report brings about, if any."""
    code = outcome.data.get("code")
    if job.status != "running" or job.is_with_hive:
        return None
    if agent != job.bot:  # a catcher may be called away, and the toss still arrive
        return outcome if agent == job.catcher and (outcome.status == "done" or code == "inventory_full") else None
    if outcome.status == "done":
        return outcome
    if code in (*_OUTAGES, SERVER_HUNG):
        return outcome.model_copy(update={"status": "interrupted"})
    if job.cancelled:
        return outcome.model_copy(update={"status": "interrupted", "text": job.cancelled + _account(job, outcome)})
    if outcome.status == "timed_out" or (outcome.status == "interrupted" and now >= job.deadline):
        text = f"{job.doer} did not {job.action.describe()} in time.{_account(job, outcome)}"
        return outcome.model_copy(update={"status": "timed_out", "text": text})
    return outcome.model_copy(update={"text": outcome.text + ("" if code else _account(job, outcome))})


def _account(job: Job, outcome: Outcome) -> str:
    """Where the items are, when a hand-over was cut short."""
    if not job.action.delivers:
        return ""
    tossed, arrived = (sum(outcome.data.get(name, {}).values()) for name in ("tossed", "received"))
    if tossed > arrived:
        return f" {tossed} were tossed, and {job.beneficiary} was seen to pick up {arrived}."
    if unknown := outcome.data.get("unknown"):
        return f" It is unknown whether {describe_items(unknown)} reached {job.beneficiary}."
    return f" {arrived} arrived." if arrived or job.is_watched else " Nothing was tossed."


def expiry(job: Job, now: datetime) -> Outcome | None:
    """The ending that needs no report."""
    if job.status == "running" and not job.is_with_hive:
        return lost_track(job, f"Nothing was heard of {job.bot}.") if now > job.deadline + REPORT_TIME else None
    if not job.is_open or now < job.deadline:
        return None
    if job.cancelled:
        return Outcome(status="interrupted", text=job.cancelled)
    if job.is_watched or job.reason or now > job.deadline + NEGLECT_TIME:
        return outage(job.reason or "The coop broker was away.")
    return Outcome(status="timed_out", text=f"{job.doer} did not get to {job.action.describe()} in time.")


def engaged(jobs: Sequence[Job]) -> set[str]:
    """A bot has one job in hand at a time, so that two who give to each other never both wait to catch."""
    begun = (job for job in jobs if job.status in ("preparing", "running") and not job.is_watched)
    return {bot for job in begun for bot in (job.doer, job.catcher) if bot}


def may_begin(job: Job, jobs: Sequence[Job]) -> bool:
    """`jobs` are the open ones, oldest first."""
    if job.is_watched or job.is_with_hive:
        return True
    first = next((o for o in jobs if o.status == "queued" and not o.is_watched and o.doer == job.doer), job)
    return first.id == job.id and job.doer not in engaged(jobs)
