"""The half of a profile that only the brain gets: models, which may carry keys, and prompts, which are long."""

from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Discriminator, Field, StringConstraints, Tag, model_validator

from minehive_proto.basics import BotName, Message, Text, storable
from minehive_proto.profiles.profile import IN_ANY_CASE

MAX_TEMPLATE_CHARACTERS = 50_000
USUAL_OLLAMA_URL = "http://127.0.0.1:11434"

Template = Annotated[str, StringConstraints(max_length=MAX_TEMPLATE_CHARACTERS), AfterValidator(storable)]
Trimmed = Annotated[Text, AfterValidator(str.strip)]
# Mindcraft's default "en" means that nothing is translated.
Language = Annotated[Trimmed, AfterValidator(lambda language: "" if language.lower() == "en" else language)]


class ModelSpec(Message):
    api: Annotated[Text | None, IN_ANY_CASE] = None
    model: Trimmed = Field(default="", description="If empty, the default model of its `api`.")
    url: Trimmed | None = None
    params: dict[str, Any] = Field(default_factory=dict, repr=False)  # may hold a key

    @model_validator(mode="after")
    def _names_something(self) -> Self:
        if not self.model and not self.api:
            raise ValueError('it needs a "model", or an "api" whose default model is meant')
        return self


Model = Annotated[
    Annotated[Trimmed, Tag("name")] | Annotated[ModelSpec, Tag("object")],
    Discriminator(lambda model: "object" if isinstance(model, dict | ModelSpec) else "name"),
]


class Line(Message):
    """One line of a dialogue. A user's content is `speaker: text`."""

    role: Annotated[Literal["user", "assistant", "system"], IN_ANY_CASE]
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
    command_format: Annotated[Literal["auto", "text", "tools", "json"], IN_ANY_CASE] = "auto"

    personality: Text = ""
    language: Language = Field(default="", description="The language that it speaks. Default: each player's own.")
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
