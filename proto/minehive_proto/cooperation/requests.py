"""Messages and subjects about requests."""

from datetime import datetime
from typing import Any, Literal, get_args

from pydantic import ConfigDict, Field

from minehive_proto.agents.messages import Caller
from minehive_proto.basics import BotName, Ending, Items, Message, Text
from minehive_proto.calls import Call

REQUEST_SECONDS = 30
ANYONE = "anyone"
OpenJob = Literal["queued", "preparing", "running"]
OPEN_JOB = get_args(OpenJob)


class NewRequest(Message):
    """At least one of `sender` and `target` is a bot of the swarm."""

    model_config = ConfigDict(extra="forbid")

    sender: BotName = Field(description="Who asks, and for whom the work is done.")
    target: BotName = Field(description="Who is asked. From level 4, `anyone` is the most trusted bot that can do it.")
    action: Text
    params: dict[Text, Any] | Text = Field(default={}, description='An object, or words such as "5 iron_ingot".')


class Asking(Message):
    request: NewRequest
    caller: Caller = Field(description="Whose authority the request has.")


class JobView(Message):
    status: OpenJob | Ending
    reason: str
    delivered: Items = Field(description="What was seen to reach the sender.")


class Request(Message):
    id: str
    sender: str
    target: str
    action: str
    params: dict[str, Any]
    status: Literal["pending"] | Ending
    reason: str
    result: Any = Field(description="As in the RES. Work that goes on after the answer gives {job: id}.")
    job: JobView | None = Field(description="The work as the world shows it.")
    made_at: datetime


class RequestRef(Message):
    id: Text


class RequestQuery(Message):
    before: Text | None = Field(default=None, description="A request's id: only the older ones, for the next page.")
    limit: int = Field(default=50, ge=1, le=100)


class Requests(Message):
    requests: list[Request]


ADD_REQUEST = Call("coop.add_request", Asking, Request, "Make a request.", 20)
GET_REQUEST = Call("coop.get_request", RequestRef, Request, "Show a request and its job.")
LIST_REQUESTS = Call("coop.list_requests", RequestQuery, Requests, "List the latest requests.")
