"""Answers of the gateway that the command and the client read too."""

from pydantic import Field

from minehive_proto.agents.messages import AgentState, Vitals
from minehive_proto.basics import Message


class Agent(Vitals):
    name: str
    state: AgentState
    reason: str
    runtime: str | None
    coop_level: int


class Runtime(Message):
    id: str
    pid: int
    agents: list[str]
    capacity: int
    draining: bool = Field(description="It was told to stop, and is handing its agents over.")


class SignIn(Message):
    code: str = Field(description="Open the gateway's address with `/#code=` and this.")
    seconds: int = Field(description="How long it works, once.")
