"""Messages about the record of model calls: what each was told, what it replied, and what came of it."""

from datetime import datetime
from typing import Annotated

from pydantic import Field

from minehive_proto.basics import BotName, Message, Outcome, Text

CallNumber = Annotated[int, Field(ge=1, le=2**62)]


class ModelCallQuery(Message):
    agent: BotName | None = Field(default=None, description="This agent's calls only.")
    goal: Text | None = Field(default=None, description="This goal's calls only.")
    before: CallNumber | None = Field(default=None, description="Calls with a lower number only, for the next page.")
    limit: int = Field(default=20, ge=1, le=50)


class ModelCallRef(Message):
    number: CallNumber


class ModelCall(Message):
    number: int
    at: datetime
    trace: str = Field(description="Shared by the calls of one turn, or of one goal.")
    agent: str | None
    caller: str | None
    goal: str | None
    purpose: str = Field(description="chat, summary, interpret, code or vision.")
    model: str
    news: str = Field(description="What the model had to answer: someone's words, or a command's result.")
    reply: str
    failure: str | None = Field(description="Why there is no reply.")
    command: str | None = Field(description="The command that the reply was read as.")
    outcome: Outcome | None = Field(description="How that command ended, once it has.")
    prompt_tokens: int
    reply_tokens: int
    dollars: float | None = Field(description="None where the price is unknown.")
    seconds: float = Field(description="With the wait for its turn.")


class ModelCalls(Message):
    calls: list[ModelCall]


class PromptPart(Message):
    role: str
    content: str


class Transcript(ModelCall):
    prompt: list[PromptPart]
    tools: list[str] = Field(description="The names of those that were offered beside the prompt.")
