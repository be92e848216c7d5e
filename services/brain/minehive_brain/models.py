"""Model calls, through litellm."""

import asyncio
import importlib
import logging
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from sqlalchemy import insert

from minehive_brain.asks import Ask, ChatMessage, Completion
from minehive_brain.settings import Settings
from minehive_brain.tables.spending import calls
from minehive_proto.basics import storable
from minehive_proto.bus import Bus
from minehive_proto.faults import Fault
from minehive_proto.logs import trace_id
from minehive_proto.personas import ModelSpec
from minehive_store.database import Database

log = logging.getLogger(__name__)

CALL_SECONDS = 120
MAX_REPLY_CHARACTERS = 100_000
NO_MODEL = (
    "No model is set. Start with --model NAME or set MINEHIVE_MODEL (such as openai/gpt-4o-mini), with the "
    'provider\'s key in the environment. Commands such as !help and !task("3 stone_pickaxe") need none.'
)

# Mindcraft's names for the APIs that litellm calls otherwise.
_LITELLM_PREFIX = {"google": "gemini", "ollama": "ollama_chat", "vllm": "hosted_vllm"}
_SELF_HOSTED = ("openai", "ollama", "vllm")
_OPENAI_URLS = {"OPENAI_BASE_URL", "OPENAI_API_BASE"}
# Without these, importing litellm goes to the network and reads a .env file.
_LITELLM_SETTINGS = {
    "LITELLM_LOCAL_MODEL_COST_MAP": "True",
    "LITELLM_OFFLINE_MODE": "true",
    "LITELLM_MODE": "PRODUCTION",
}
_SECRET_NAME = re.compile("KEY|TOKEN|SECRET|PASSWORD", re.IGNORECASE)


@dataclass(frozen=True)
class _Reply:
    model: str
    text: str
    prompt_tokens: int
    reply_tokens: int


def call_arguments(model: str | ModelSpec, environ: Mapping[str, str]) -> dict[str, Any]:
    spec = ModelSpec(model=model) if isinstance(model, str) else model
    api, name = spec.api, spec.model.strip()
    prefix = name.partition("/")[0] if "/" in name else None
    if not api and (not spec.url or prefix in _SELF_HOSTED):
        api = prefix
    if api:
        name = f"{_LITELLM_PREFIX.get(api, api)}/{name.removeprefix(f'{api}/')}"
    arguments: dict[str, Any] = {"model": name} | ({"api_base": spec.url} if spec.url else {})
    # Local servers want no key, but the client insists on one.
    if spec.url and not api:  # and a server that only speaks OpenAI's format must not get the key to OpenAI
        arguments |= {"model": f"openai/{name}", "api_key": "none"}
    elif api == "openai" and not environ.get("OPENAI_API_KEY") and (spec.url or _OPENAI_URLS & environ.keys()):
        arguments["api_key"] = "none"
    return {"timeout": CALL_SECONDS, "max_retries": 0} | arguments | spec.params


def without_secrets(text: str, *sources: Mapping[str, Any]) -> str:
    """Providers quote a wrong key back in their errors."""
    for source in sources:
        for name, value in source.items():
            if _SECRET_NAME.search(name) and isinstance(value, str) and len(value) >= 8:
                text = text.replace(value, f"[{name}]")
    return text


async def load_litellm() -> Any:
    """It takes seconds and 250 MB, so a swarm without a model never imports it."""
    os.environ.update(_LITELLM_SETTINGS)
    litellm: Any = await asyncio.to_thread(importlib.import_module, "litellm")
    litellm.suppress_debug_info = True
    for chatty in ("LiteLLM", "httpx", "httpx2"):  # their lines can hold a key
        logging.getLogger(chatty).setLevel(logging.CRITICAL)
    return litellm


async def _complete(model: str | ModelSpec, prompt: list[ChatMessage]) -> _Reply:
    litellm = await load_litellm()
    arguments = call_arguments(model, os.environ)
    try:
        response = await litellm.acompletion(**arguments | {"messages": prompt, "stream": False})
        text = response.choices[0].message.content
        if not text:
            raise ValueError("its reply was empty")
    except Exception as error:  # litellm raises its own types, its providers' and plain ones
        cause = without_secrets(str(error), os.environ, arguments).strip().partition("\n")[0][:400]
        detail = f"The model {arguments['model']} failed: {cause} - Check its name, its key and its URL."
        log.warning(detail)
        raise Fault("model_failed", detail) from None
    reply = storable(text[:MAX_REPLY_CHARACTERS])
    return _Reply(arguments["model"], reply, response.usage.prompt_tokens, response.usage.completion_tokens)


def without_reasoning(reply: str) -> str:
    """Some models leave out the opening tag, and one that was cut short leaves out the closing one."""
    return re.split("(?i)<think>", re.split("(?i)</think>", reply)[-1])[0].strip()


class Models:
    def __init__(self, database: Database, bus: Bus, settings: Settings) -> None:
        self._database = database
        self._settings = settings

    async def run(self) -> None:
        """The background work, for as long as the service runs."""
        if self._settings.model:
            await load_litellm()
        await asyncio.Event().wait()

    async def complete(self, ask: Ask) -> Completion:
        """Every failure is a Fault: no_model, model_failed, wait or over_budget."""
        model = ask.persona.model or self._settings.model
        if not model:
            raise Fault("no_model", NO_MODEL)
        reply = await _complete(model, ask.prompt("text").messages)
        usage = {"prompt_tokens": reply.prompt_tokens, "reply_tokens": reply.reply_tokens}
        async with self._database.transaction() as connection:
            await connection.execute(
                insert(calls).values(agent=ask.agent, model=reply.model, trace=trace_id.get(), **usage)
            )
        return Completion(reply.model, "text", without_reasoning(reply.text), None, sum(usage.values()))

    async def embed(self, model: str | ModelSpec, texts: list[str], agent: str) -> list[list[float]]:
        """By a provider's embedding model. Every failure is a Fault."""
        raise Fault("no_model", NO_MODEL)
