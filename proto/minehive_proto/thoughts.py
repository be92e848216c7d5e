"""Messages to and from the brain."""

from pydantic import Field

from minehive_proto.agents import Caller
from minehive_proto.basics import BotName, Items, Message, Outcome, Text


class Think(Message):
    """One model call of a turn. The brain keeps the conversation; this adds `news` to it."""

    agent: BotName
    caller: Caller
    news: Text | Outcome = Field(description="What the caller said, or how the model's last command ended.")
    commands: list[str] = Field(description="One line of help for each command that the caller may use.")
    situation: str


class Thought(Message):
    text: str


class Interpret(Message):
    text: Text
    agents: list[BotName] = Field(description="The first that names a model lends it.")
    goal: str = Field(description="The id of the goal that the cost is put down to.")
    correction: str | None = Field(None, description="What was wrong with the previous reading.")


class Interpretation(Message):
    items: Items = Field(description="Empty if the words do not ask for items.")
    tokens: int
