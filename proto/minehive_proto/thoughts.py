"""Messages about a bot's turns, and about reading a goal."""

import re
from typing import Any

from pydantic import Field

from minehive_proto.agents import Caller
from minehive_proto.basics import MAX_TEXT_CHARACTERS, BotName, Items, Message, Outcome, Text
from minehive_proto.command_text import Invocation
from minehive_proto.consultations import Consultation
from minehive_proto.personas import Line


class CommandDoc(Message):
    name: str
    form: str
    summary: str
    parameters: dict[str, Any] = Field(description="The JSON Schema of its arguments, which are in order.")
    is_built_in: bool


class CommandList(Message):
    commands: list[CommandDoc]


class Think(Consultation):
    """One model call of a turn. Once it has worked, `news` and the reply join the caller's conversation."""

    topic: str = Field(description="The words that began the turn, which facts and examples are chosen by.")
    news: Line = Field(description="What the caller said, or how the model's last command ended.")
    commands: list[CommandDoc] = Field(description="Those that the caller may use.")


class Thought(Message):
    text: str
    command: Invocation | None = None


class Aside(Message):
    """News that no model call has carried, since the turn ended first."""

    agent: BotName
    caller: Caller
    news: Line


class HasModel(Message):
    has_model: bool


class Interpret(Message):
    text: Text
    agents: list[BotName] = Field(description="The first that names a model lends it.")
    goal: str = Field(description="The id of the goal that the cost is put down to.")
    correction: str | None = Field(default=None, description="What was wrong with the previous reading.")


class Interpretation(Message):
    items: Items = Field(description="Empty if the words do not ask for items.")
    tokens: int


def result_of(command: str, outcome: Outcome) -> Line:
    """The name has no !, or a model that echoes the line would run the command again."""
    return Line(
        role="system", content=f"Result of {command[:40]} ({outcome.status}): {outcome.text[:MAX_TEXT_CHARACTERS]}"
    )


def is_success(line: Line) -> bool:
    return line.role == "system" and re.match(r"Result of \w+ \(done\)", line.content) is not None
