"""The only module that touches litellm."""

import asyncio
import gc
import importlib
import logging
import os
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from minehive_brain.models.asks import NativeToolCall
from minehive_brain.models.providers.failures import failure_of
from minehive_brain.models.providers.requests import most_tokens
from minehive_brain.models.providers.routes import Known, ModelRoute
from minehive_brain.models.providers.traits import Tokens
from minehive_proto.basics import storable

MAX_REPLY_CHARACTERS = 100_000
MAX_TOKENS = 100_000_000

# Without these, importing litellm goes to the network and reads a .env file.
_LITELLM_SETTINGS = {
    "LITELLM_LOCAL_MODEL_COST_MAP": "True",
    "LITELLM_OFFLINE_MODE": "true",
    "LITELLM_MODE": "PRODUCTION",
}


@dataclass(frozen=True)
class ModelReply:
    tokens: Tokens
    dollars: Decimal | None = None
    """Where the provider itself says what the call cost."""
    text: str = ""
    tool_call: NativeToolCall | None = None
    vectors: list[list[float]] = field(default_factory=list)


class Client:
    def __init__(self, litellm: Any) -> None:
        self._litellm = litellm
        self.known = Known({getattr(prefix, "value", prefix) for prefix in litellm.provider_list}, litellm.model_cost)

    async def send(self, route: ModelRoute, arguments: dict[str, Any]) -> ModelReply:
        """Raises ModelFailure."""
        self._prevent_look_ups(route, arguments["model"])
        try:
            if "input" in arguments:
                return _embeddings(await self._litellm.aembedding(**arguments), arguments)
            return _completion(await self._litellm.acompletion(**arguments), route, arguments)
        except Exception as error:  # litellm raises its own types, its providers' and plain ones
            raise failure_of(error, route, os.environ) from None

    def _prevent_look_ups(self, route: ModelRoute, model: str) -> None:
        """litellm asks about a model that it has no entry for at the default address, blocking the event loop."""
        if route.api == "ollama":
            entry = {"litellm_provider": "ollama", "input_cost_per_token": 0, "output_cost_per_token": 0}
            for name in (model, f"ollama/{route.name}"):
                self._litellm.model_cost.setdefault(name, entry)


async def load_client() -> Client:
    """It takes seconds and 250 MB, so a swarm without a model never imports litellm."""
    os.environ.update(_LITELLM_SETTINGS)
    litellm: Any = await asyncio.to_thread(importlib.import_module, "litellm")
    gc.freeze()  # collecting its objects would stall calls, and take seconds at exit
    litellm.suppress_debug_info = True
    for chatty in ("LiteLLM", "httpx", "httpx2"):  # their lines can hold a key
        logging.getLogger(chatty).setLevel(logging.CRITICAL)
    return Client(litellm)


def _completion(response: Any, route: ModelRoute, arguments: dict[str, Any]) -> ModelReply:
    message = response.choices[0].message
    text = storable((message.content or "")[:MAX_REPLY_CHARACTERS])
    tool_call = None
    if message.tool_calls:
        function = message.tool_calls[0].function
        tool_call = NativeToolCall(storable(function.name or ""), storable(function.arguments[:MAX_REPLY_CHARACTERS]))
    usage = getattr(response, "usage", None)
    cost = getattr(usage, "cost", None) if route.api == "openrouter" else None
    dollars = Decimal(str(cost)) if isinstance(cost, int | float) and 0 < cost < MAX_TOKENS else None
    return ModelReply(_tokens(usage, arguments, text), dollars, text, tool_call)


def _embeddings(response: Any, arguments: dict[str, Any]) -> ModelReply:
    vectors = [[float(x) for x in row["embedding"]] for row in response.data]
    if len(vectors) != len(arguments["input"]):
        raise ValueError(f"{len(vectors)} vectors for {len(arguments['input'])} texts")
    return ModelReply(_tokens(response.usage, arguments, ""), vectors=vectors)


def _tokens(usage: Any, arguments: dict[str, Any], text: str) -> Tokens:
    def count(holder: Any, name: str) -> int:
        return min(max(int(getattr(holder, name, 0) or 0), 0), MAX_TOKENS)

    if not count(usage, "prompt_tokens"):  # a server that reports nothing must not escape the budget
        return Tokens(most_tokens(arguments).prompt // 2, len(text) // 4)
    details = getattr(usage, "prompt_tokens_details", None)
    return Tokens(
        count(usage, "prompt_tokens"),
        count(usage, "completion_tokens"),
        count(details, "cached_tokens"),
        count(usage, "cache_creation_input_tokens"),
    )
