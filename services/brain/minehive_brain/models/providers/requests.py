"""The arguments of a call to litellm."""

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from minehive_brain.models.asks import ChatMessage, Prompt
from minehive_brain.models.providers.routes import ModelRoute
from minehive_brain.models.providers.traits import Tokens

CALL_SECONDS = 120
SELF_HOSTED_SECONDS = 300  # it may have to load the model first
# Ollama's own default is too small for a prompt, whose start it then drops in silence.
OLLAMA_DEFAULTS = {"num_ctx": 8192, "keep_alive": "30m"}
HUGGINGFACE_URL = "https://router.huggingface.co"
LONG_REPLY_TOKENS = 4096
IMAGE_TOKENS = 2000

# Mindcraft hands `params` to each provider's own client, so they come in those clients' words.
_FLATTENED = ("options", "generationConfig")
_RENAMED = {
    "apiVersion": "api_version",
    "max_output_tokens": "max_tokens",
    "maxOutputTokens": "max_tokens",
    "maxTokens": "max_tokens",
    "topP": "top_p",
    "topK": "top_k",
    "stopSequences": "stop",
    "safetySettings": "safety_settings",
}
_LIFTED = {("reasoning", "effort"): "reasoning_effort", ("text", "verbosity"): "verbosity"}
_REPLY_LIMITS = ("max_tokens", "max_completion_tokens", "num_predict")
_THOUGHT = ("thinking", "reasoning", "reasoning_effort")


def chat_arguments(route: ModelRoute, prompt: Prompt, max_tokens: int | None) -> dict[str, Any]:
    params = _translated(route)
    arguments = _connection(route) | (OLLAMA_DEFAULTS if route.api == "ollama" else {})
    if route.api == "huggingface" and route.name.count("/") < 2:
        # litellm's own way there downloads the model's description on every call, blocking the event loop.
        arguments |= {
            "model": f"openai/{route.name}",
            "api_base": f"{(route.url or HUGGINGFACE_URL).removesuffix('/v1')}/v1",
        }
    if max_tokens and not any(name in params for name in _REPLY_LIMITS):
        arguments["max_tokens"] = max_tokens
    if route.prefix in ("openai", "azure") and "reasoning_effort" in params:
        arguments["allowed_openai_params"] = ["reasoning_effort"]  # litellm cannot tell from a deployment's name
    arguments |= params
    if prompt.tools:
        arguments["tools"] = list(prompt.tools)
    if prompt.schema:
        schema = {"name": "reply", "schema": prompt.schema}
        arguments["response_format"] = {"type": "json_schema", "json_schema": schema}
    marks = route.api == "anthropic" or (route.api == "openrouter" and route.name.startswith("anthropic/"))
    messages = _marked(prompt.messages, prompt.stable_characters) if marks else prompt.messages
    if route.api == "deepseek" and prompt.tools:
        # Given tools, it refuses an earlier reply that comes without its reasoning. We keep none, and a blank will do.
        messages = [each | {"reasoning_content": " "} if each["role"] == "assistant" else each for each in messages]
    # litellm changes the messages that it is given.
    return arguments | {"messages": json.loads(json.dumps(messages)), "stream": False}


def brief_arguments(route: ModelRoute, prompt: Prompt, max_tokens: int) -> dict[str, Any]:
    """The limit holds whatever the model's params say, so none of them may ask for longer thought."""
    params = {name: value for name, value in _translated(route).items() if name not in (*_REPLY_LIMITS, *_THOUGHT)}
    return chat_arguments(replace(route, params=params), prompt, max_tokens)


def embedding_arguments(route: ModelRoute, texts: list[str]) -> dict[str, Any]:
    prefix = {"ollama": "ollama", "qwen": "openai"}.get(route.api, route.prefix)
    return _connection(route) | {"model": f"{prefix}/{route.name}"} | _translated(route) | {"input": texts}


def most_tokens(arguments: Mapping[str, Any]) -> Tokens:
    """A generous guess, to reserve before the call."""
    if "input" in arguments:
        return Tokens(len(json.dumps(arguments["input"])) // 2, 0)
    limits = (arguments.get(name) for name in _REPLY_LIMITS)
    reply = next((limit for limit in limits if isinstance(limit, int) and limit > 0), LONG_REPLY_TOKENS)
    text = json.dumps([without_images(arguments["messages"]), arguments.get("tools")])
    return Tokens(len(text) // 2 + IMAGE_TOKENS * text.count('{"type": "image_url"}'), reply)


def without_images(messages: list[ChatMessage]) -> list[ChatMessage]:
    return [
        message | {"content": [{"type": "image_url"} if "image_url" in part else part for part in message["content"]]}
        if isinstance(message.get("content"), list)
        else message
        for message in messages
    ]


def _connection(route: ModelRoute) -> dict[str, Any]:
    seconds = SELF_HOSTED_SECONDS if route.self_hosted else CALL_SECONDS
    arguments: dict[str, Any] = {"model": f"{route.prefix}/{route.name}", "timeout": seconds, "max_retries": 0}
    if route.url:
        arguments["api_base"] = route.url
    # Given no key, litellm would send the one that it finds in the environment.
    if route.key or route.withholds_key or route.prefix == "openai":
        arguments["api_key"] = route.key or "none"
    return arguments


def _translated(route: ModelRoute) -> dict[str, Any]:
    params = dict(route.params)
    for name in _FLATTENED:
        if isinstance(params.get(name), dict):
            params |= params.pop(name)
    for (outer, inner), name in _LIFTED.items():
        if route.api != "openrouter" and isinstance(params.get(outer), dict) and inner in params[outer]:
            params[name] = params.pop(outer)[inner]
    return {_RENAMED.get(name, name): value for name, value in params.items()}


def _marked(messages: list[ChatMessage], stable_characters: int) -> list[ChatMessage]:
    """Anthropic caches only up to a mark, and refuses a blank part."""
    content = messages[0]["content"]
    if not isinstance(content, str) or not content[:stable_characters].strip():
        return messages
    stable, rest = content[:stable_characters], content[stable_characters:]
    parts = [{"type": "text", "text": stable, "cache_control": {"type": "ephemeral"}}]
    return [
        messages[0] | {"content": [*parts, {"type": "text", "text": rest}] if rest.strip() else parts},
        *messages[1:],
    ]
