"""Messages about code that a model writes."""

from pydantic import Field

from minehive_proto.basics import BotName, Message, Text
from minehive_proto.brain.consultations import Consultation
from minehive_proto.profiles.personas import Template


class Attempt(Message):
    code: Template
    fault: Text


class WriteCode(Consultation):
    task: Text
    attempts: list[Attempt] = Field(description="The earlier tries at this task, oldest first.")
    withheld: list[str] = Field(description="Functions that this bot may not use, such as skills.attackNearest.")


class Code(Message):
    code: Template = Field(description="The body of an async function; empty if the reply held no code.")


class WorkingCode(Message):
    agent: BotName
    task: Text
    code: Template
