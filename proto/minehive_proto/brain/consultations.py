"""What every question to a bot's model carries."""

from pydantic import Field

from minehive_proto.agents.messages import Caller
from minehive_proto.basics import BotName, Message


class PromptState(Message):
    """The bot's state in words, for the prompts' variables."""

    stats: str = ""
    inventory: str = ""
    action: str = ""
    self_prompt: str = ""
    places: str = ""


class Consultation(Message):
    agent: BotName
    caller: Caller
    goal: str | None = Field(description="The id of the goal that the cost is put down to.")
    situation: PromptState
