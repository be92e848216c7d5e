"""Events: things that happened, kept in one JetStream stream."""

from datetime import UTC, datetime
from typing import Any, Literal

from pydantic import Field

from minehive_proto.basics import Message, new_id
from minehive_proto.headers import trace_id

EVENT_STREAM = "EVENTS"
EVENT_SUBJECTS = "events.>"
EVENT_DAYS = 7

EventType = Literal[
    "agent.added",
    "agent.state",
    "agent.removed",
    "agent.heard",
    "agent.said",
    "agent.answered",
    "agent.remarked",
    "agent.acted",
    "agent.died",
    "agent.goal_ended",
    "goal.accepted",
    "goal.planned",
    "goal.ended",
    "step.started",
    "step.ended",
    "hive.switched",
    "model.failed",
    "coop.said",
    "codebook.grew",
    "claim.made",
    "request.made",
    "request.ended",
    "job.ended",
    "deal.proposed",
    "deal.struck",
    "deal.ended",
    "vote.called",
    "vote.ended",
    "trust.observed",
    "tool.added",
    "tool.removed",
    "tool.called",
]


class Event(Message):
    """Delivered at least once; `id` tells a repeat."""

    id: str = Field(default_factory=new_id)
    type: EventType
    at: datetime = Field(default_factory=lambda: datetime.now(UTC))
    trace: str = Field(default_factory=lambda: trace_id.get())
    data: dict[str, Any]

    @property
    def subject(self) -> str:
        return f"events.{self.type}"
