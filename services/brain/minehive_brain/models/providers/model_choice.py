"""Which models a call tries, also when nobody named one."""

import time
from collections.abc import Mapping
from contextlib import suppress

from pydantic import BaseModel, ValidationError

from minehive_brain.models.asks import Purpose
from minehive_brain.models.providers.catalogue import PROVIDERS, SELF_HOSTED
from minehive_brain.models.providers.traits import is_andy
from minehive_brain.settings import Settings
from minehive_proto.profiles.personas import USUAL_OLLAMA_URL, Model, ModelSpec, Persona

NO_MODEL = (
    "No model is set. Set a provider's key (such as OPENAI_API_KEY), run Ollama, or start with --model NAME "
    '(MINEHIVE_MODEL). Commands such as !help and !task("3 stone_pickaxe") need none.'
)
LOOK_AGAIN_SECONDS = 5
# People set these for other things than chat.
_NOT_AN_INVITATION = ("HF_TOKEN", "GOOGLE_API_KEY")


class _Installed(BaseModel):
    name: str
    remote_host: str = ""
    details: dict[str, object] = {}


class _Tags(BaseModel):
    models: list[_Installed]


def model_for_key(environ: Mapping[str, str]) -> str | None:
    for api, provider in PROVIDERS.items():
        keys = (environ.get(name, "").strip() for name in provider.keys if name not in _NOT_AN_INVITATION)
        if provider.chat and api not in SELF_HOSTED and any(keys):
            return f"{api}/{provider.chat}"
    return None


def _best_installed(tags: _Tags) -> str | None:
    """Andy was tuned for this game. Otherwise the first, which is the newest."""
    names = [
        model.name
        for model in tags.models
        if not model.remote_host and "embed" not in model.name.lower() and "bert" not in str(model.details)
    ]
    return min(names, key=lambda name: not is_andy(name), default=None)


class ModelChooser:
    def __init__(self, settings: Settings, environ: Mapping[str, str]) -> None:
        self._settings = settings
        self._environ = environ
        self._found: Model | None = None
        self._look_again = 0.0

    async def models_for(self, persona: Persona, purpose: Purpose) -> list[Model]:
        special = {"code": persona.code_model, "vision": persona.vision_model}.get(purpose)
        first = special or persona.model or await self.default()
        listed = [first, *persona.fallback_models, *self._settings.fallback_models]
        return [model for place, model in enumerate(listed) if model and model not in listed[:place]]

    async def default(self) -> Model | None:
        if named := (self._settings.model or "").strip():
            return None if named.lower() == "off" else named
        return model_for_key(self._environ) or await self._from_ollama()

    async def _from_ollama(self) -> Model | None:
        if self._settings.ollama_url == "off" or time.monotonic() < self._look_again:
            return self._found
        url = self._settings.ollama_url or self._environ.get("OLLAMA_API_BASE", USUAL_OLLAMA_URL).rstrip("/")
        # The last find stays: a busy Ollama is slow to answer, and one that has gone fails with a better message.
        import httpx  # slow to import

        with suppress(httpx.HTTPError, httpx.InvalidURL, ValidationError):
            async with httpx.AsyncClient(timeout=2, trust_env=False) as client:
                name = _best_installed(_Tags.model_validate_json((await client.get(f"{url}/api/tags")).content))
            self._found = ModelSpec(api="ollama", model=name, url=url) if name else None
        self._look_again = time.monotonic() + LOOK_AGAIN_SECONDS
        return self._found
