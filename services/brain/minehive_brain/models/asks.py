"""What the brain's parts ask of a model, and what they get back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from minehive_proto.agents.messages import Caller
from minehive_proto.profiles.personas import Persona

ChatMessage = dict[str, Any]
"""In OpenAI's form."""
Purpose = Literal["chat", "summary", "interpret", "code", "vision"]
Format = Literal["text", "tools", "json"]
"""The best way in which a model can name a command."""


@dataclass(frozen=True)
class Prompt:
    messages: list[ChatMessage]
    tools: Sequence[dict[str, Any]] = ()
    schema: dict[str, Any] | None = None
    """The JSON Schema that the reply is constrained to."""
    stable_characters: int = 0
    """How much of the first message stays the same from call to call, and so is worth caching."""


@dataclass(frozen=True)
class ModelAsk:
    purpose: Purpose
    persona: Persona
    prompt: Callable[[Format], Prompt]
    """A function, since a fallback model may need another format than the first."""
    agent: str | None = None
    caller: Caller | None = None
    goal: str | None = None
    news: str = ""
    """What the model has to answer, for the transcript. By default, the prompt's last message."""


@dataclass(frozen=True)
class NativeToolCall:
    name: str
    arguments: str
    """As the model wrote them, which should be a JSON object."""


@dataclass(frozen=True)
class Completion:
    model: str
    format: Format
    text: str
    """Without the model's reasoning."""
    tool_call: NativeToolCall | None
    tokens: int
    number: int | None = None
    """Of its transcript."""
