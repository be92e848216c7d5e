"""Messages about what a bot remembers."""

from pydantic import ConfigDict, Field

from minehive_proto.basics import BotName, Message, Text
from minehive_proto.profiles.personas import Line

MAX_FACTS = 2000
MAX_TURNS = 2000


class Memory(Message):
    model_config = ConfigDict(extra="forbid")

    summary: Text = ""
    facts: list[Text] = Field(default=[], max_length=MAX_FACTS)
    turns: list[Line] = Field(default=[], max_length=MAX_TURNS, description="Recent ones, oldest first.")


class MemoryOf(Message):
    agent: BotName


class NewMemory(MemoryOf):
    memory: Memory


class Fact(MemoryOf):
    text: Text
