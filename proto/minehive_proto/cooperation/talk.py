"""Messages and subjects about chat forms, shorthand, conversations between bots, and asking a bot's model."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from minehive_proto.agents.messages import AgentRef, Caller, Empty
from minehive_proto.basics import BotName, Message, Text
from minehive_proto.brain.consultations import Consultation
from minehive_proto.calls import MODEL_SECONDS, Call

FROM_OTHER_BOT = "(FROM OTHER BOT)"
"""Mindcraft's mark on another bot's words, which prompts and tuned models know."""


class HeardForm(Message):
    bot: BotName
    sender: Caller
    line: Text
    whisper: bool


class Understood(Message):
    is_form: bool = Field(description="If not, the line is ordinary talk.")


class Utterance(Message):
    agent: AgentRef
    target: str | None
    form: Text
    whisper: bool
    may_be_dropped: bool = Field(description="It is only mirrored, and must not hold up what is needed.")


class Question(Message):
    text: Text
    choices: Annotated[list[Annotated[str, StringConstraints(min_length=1, max_length=200)]], Field(min_length=2)]
    prompt: Literal["choice", "bot_responder"] = "choice"


class QuestionFor(Message):
    agent: AgentRef
    caller: Caller = Field(description="Whose allowance the call counts against.")
    question: Question


class Choose(Consultation):
    question: Question


class Choice(Message):
    choice: str | None = Field(description="One of the choices; none if the reply named none.")
    reason: str = ""


class Remark(Message):
    """One bot's message to another."""

    sender: Caller = Field(description="The bot, with the role of whoever began the conversation.")
    text: Text
    kind: Literal["start", "reply", "end"]
    number: int = Field(description="Its place in the chain of remarks that led to it.")
    idle: int = Field(description="How many of those in a row came with no change in the world.")


class RemarkFor(Message):
    agent: AgentRef
    remark: Remark


class Entry(Message):
    code: str
    template: str = Field(description="Each $ stands for the next of the short form's values.")
    version: int


class SentLine(Message):
    at: datetime
    sender: str
    target: str | None
    sent_as: str
    form: str = Field(description="In full.")


class Vocabulary(Message):
    version: int
    entries: list[Entry]
    recent: list[SentLine] = Field(description="The latest traffic, oldest first.")


class TrafficQuery(Message):
    recent: int = Field(ge=0, le=2000)


HEARD_FORM = Call("coop.heard_form", HeardForm, Understood, "Act on a chat form from a player or a foreign bot.", 35)
VOCABULARY = Call("coop.vocabulary", TrafficQuery, Vocabulary, "Show the codebook and the latest traffic.")
SPEAK = Call("runtime.{runtime}.speak", Utterance, Empty, "Say a chat form in the game.", 2)
ASK_MODEL = Call("runtime.{runtime}.ask_model", QuestionFor, Choice, "Put a question to a bot's model.", MODEL_SECONDS)
HEAR_REMARK = Call("runtime.{runtime}.hear_remark", RemarkFor, Empty, "Pass on another bot's message.")
CHOOSE = Call("brain.choose", Choose, Choice, "Have a model pick one of some choices.", MODEL_SECONDS)
