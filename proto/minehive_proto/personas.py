"""The half of a profile that only the brain gets: models, which may carry keys, and prompts, which are long."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, StringConstraints

from minehive_proto.basics import BotName, Message, Text, storable

MAX_TEMPLATE_CHARACTERS = 50_000

Template = Annotated[str, StringConstraints(max_length=MAX_TEMPLATE_CHARACTERS), AfterValidator(storable)]


class ModelSpec(Message):
    api: Text | None = None
    model: Text
    url: Text | None = None
    params: dict[str, Any] = Field(default_factory=dict)


Model = Text | ModelSpec


class Line(Message):
    """One line of a dialogue. A user's content is `speaker: text`."""

    role: Literal["user", "assistant", "system"]
    content: Template


class Persona(Message):
    """The defaults of the prompts are in profiles/defaults/_default.json."""

    model: Model | None = None
    code_model: Model | None = None
    vision_model: Model | None = None
    embedding: Model | None = None
    fallback_models: list[Model] = Field(default=[], max_length=10)
    cooldown: int = Field(default=0, ge=0, description="The least time between its model calls, in ms.")
    max_tokens: int | None = Field(default=None, ge=1)
    command_format: Literal["auto", "text", "tools", "json"] = "auto"

    personality: Text = ""
    language: Text = Field(default="", description="The language that it speaks. Default: each player's own.")
    conversing: Template = ""
    coding: Template = ""
    saving_memory: Template = ""
    bot_responder: Template = ""
    image_analysis: Template = ""
    conversation_examples: list[list[Line]] = Field(default=[], max_length=1000)
    coding_examples: list[list[Line]] = Field(default=[], max_length=1000)
    num_examples: int = Field(default=2, ge=0, le=100)
    relevant_docs_count: int = Field(default=5, ge=-1)
    max_messages: int = Field(default=15, ge=2, le=1000)
    log_all_prompts: bool = False


class Candidates(Message):
    """Stands for the first of these agents that names a model, else for the first, else for the defaults."""

    agents: list[BotName]
