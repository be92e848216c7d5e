"""Tells a provider's failures apart, by status and wording, since litellm's types differ from provider to provider."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any, Literal
from urllib.parse import unquote

from minehive_brain.models.providers.routes import ModelRoute
from minehive_proto.basics import storable

Cause = Literal[
    "no_credit",
    "quota_spent",
    "wrong_key",
    "unknown_model",
    "context_overflow",
    "rate_limited",
    "empty_reply",
    "rejected",
    "timeout",
    "connection",
    "outage",
]

ACCOUNT_CAUSES: tuple[Cause, ...] = ("no_credit", "quota_spent", "wrong_key")

LONGEST_RETRY_SECONDS = 86_400
SOON_SECONDS = 120
QUOTE_CHARACTERS = 300
_SECRET_NAME = re.compile("KEY|TOKEN|SECRET|PASSWORD|AUTHORIZATION", re.IGNORECASE)
_NO_CREDIT = (
    r"insufficient[_ ](quota|balance|credit|funds)|credit balance|(out of|enough|any|more|available) credits"
    r"|not_enough_balance|arrearage|billing_hard_limit|api usage limits?|spend(ing)?[_ ]limit"
)
_SPENT_QUOTA = (
    r"key limit exceeded|\blimit: 0(?![.\d])"
    r"|(free|hour|week|month) allocated quota|freetieronly|free (tier|quota) .{0,30}exhausted"
)
_DAILY = r"per[ _-]?day|daily"
_TOKEN_RATE = r"tokens per min|\btpm\b"
_WRONG_KEY = r"(invalid|incorrect)[ _](x-)?api[ _-]key|api[ _]key[ _](not valid|invalid|expired)"
_MODERATED = r"moderat|flagged|content[ _](policy|filter)"
_OVERFLOW = (
    r"context[ _]?(length|window|size)|(prompt|input) is too long|maximum (prompt length|number of tokens)"
    r"|request too large"
)
_UNKNOWN_MODEL = (
    r"model_not_found|(invalid|unknown|no such|not a valid|not have access to( the)?) model"
    r"|model.{0,120}(not found|not exist)"
)
_FORMAT = r"tool|schema|response_format|grammar"
_CONNECTION = r"connection ?(error|refused|reset)|cannot connect|disconnected|connection attempts|payload is not compl"


class ModelFailure(Exception):
    """`summary` is in our own words, and so fit for anyone. `sentence` adds what the provider said."""

    def __init__(self, route: ModelRoute, cause: Cause, quote: str = "", retry_seconds: float | None = None) -> None:
        self.cause: Cause = cause
        self.exceeds_rate = cause == "rate_limited" and _exceeds_rate(quote)
        """The request alone is more than a minute's allowance."""
        self.summary = _summary(route, "exceeds_rate" if self.exceeds_rate else cause)
        self.retry_seconds = retry_seconds
        self.in_a_row = 1
        self.sentence = f"{self.summary} It said: {quote}" if quote else self.summary
        # Ollama and vLLM answer 500 to a schema that they cannot compile.
        self.blames_format = cause == "rejected" or (cause == "outage" and bool(re.search(_FORMAT, quote.lower())))
        # Groq answers 400 when the model garbles one call.
        self.is_slip = bool(re.search(r"tool_use_failed|failed[ _](generation|to (call|parse))", quote.lower()))
        super().__init__(self.sentence)


def failure_of(error: Exception, route: ModelRoute, environ: Mapping[str, str]) -> ModelFailure:
    text = f"{type(error).__name__} {error} {getattr(error, 'code', '')} {getattr(error, 'body', '')}"
    headers = getattr(error, "litellm_response_headers", None) or getattr(getattr(error, "response", 0), "headers", {})
    now = datetime.now(UTC)
    # Groq's and OpenAI's daily limits refill bit by bit. Google names a short delay even when the day is spent.
    is_back_soon = (retry_after(headers, "", now) or LONGEST_RETRY_SECONDS) <= SOON_SECONDS
    cause = _cause(getattr(error, "status_code", None), text.lower(), route, is_back_soon=is_back_soon)
    told = without_secrets(own_words(str(error)), environ, route.params, {"api_key": route.key})
    told = without_secrets(told.replace(route.url, route.host), secrets_of_url(route.url)) if route.url else told
    return ModelFailure(
        route, cause, storable(" ".join(told.split())[:QUOTE_CHARACTERS]), retry_after(headers, text, now)
    )


def own_words(error: str) -> str:
    """The provider's message, without litellm's names, the JSON around it and Google's long preamble."""
    words = re.sub(r"^(litellm\.\w+: |\w+Error: |\w+Exception ?[-:] )+", "", error.split("Traceback")[0])
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        body = json.JSONDecoder().raw_decode(words, words.index("{"))[0]["error"]
        # OpenRouter's message may be no more than "Provider returned error".
        words = " ".join(filter(None, [body["message"], dict(body.get("metadata") or {}).get("raw")]))
    return re.sub(r"(For more information on this error|To monitor your current usage), head to: \S+", "", words)


def without_secrets(text: str, *sources: Mapping[str, Any]) -> str:
    """Providers quote a wrong key back in their errors."""
    for source in sources:
        for name, value in source.items():
            if isinstance(value, Mapping) and "header" in name.lower():  # a header of any name may carry a key
                for header, content in value.items():
                    if header.lower() != "content-type":
                        text = without_secrets(text, {header if _SECRET_NAME.search(header) else "secret": content})
            elif isinstance(value, Mapping):
                text = without_secrets(text, value)
            elif _SECRET_NAME.search(name) and isinstance(value, str):
                secret = value.strip().removeprefix("Bearer ")
                text = text.replace(secret, f"[{name}]") if len(secret) >= 8 else text
    return text


def secrets_of_url(url: str) -> dict[str, str]:
    """Its password and the values of its query, as written and decoded, for `without_secrets`."""
    found = re.findall(r"://[^/:@]*:([^/]*)@|[?&][^=&]*=([^&#]*)", url)
    secrets = {form for password, value in found for form in (password + value, unquote(password + value))}
    return {f"secret {number}": secret for number, secret in enumerate(sorted(secrets), 1)}


def retry_after(headers: Mapping[str, str], text: str, now: datetime) -> float | None:
    """Retry-After is seconds or a date. Google says it in the body."""
    given = next((str(value).strip() for name, value in headers.items() if name.lower() == "retry-after"), "")
    seconds = None
    if found := re.fullmatch(r"(\d+\.?\d*)", given) or re.search(r"retryDelay\W+(\d+\.?\d*)s", text):
        seconds = float(found[1])
    else:
        with suppress(ValueError, TypeError, OverflowError):
            seconds = (parsedate_to_datetime(given) - now).total_seconds()
    return None if seconds is None else min(max(seconds, 1), LONGEST_RETRY_SECONDS)


def _cause(status: object, text: str, route: ModelRoute, *, is_back_soon: bool) -> Cause:
    # Google and Qwen word an ordinary rate limit as OpenAI words an empty account.
    if status == 429 and (route.api == "google" or "resource_exhausted" in text):
        text = text.replace("exceeded your current quota", "")
    if status == 429 and (route.api == "qwen" or "#token-limit" in text):
        text = re.sub("exceeded your current quota|insufficient_quota", "", text)
    is_limit = status in (413, 429)
    signs: dict[Cause, object] = {
        "quota_spent": re.search(_SPENT_QUOTA, text) or (is_limit and re.search(_DAILY, text) and not is_back_soon),
        "no_credit": status == 402 or re.search(f"{_NO_CREDIT}|exceeded your current quota", text),
        "wrong_key": status == 401
        or (status == 403 and not re.search(f"{_MODERATED}|{_UNKNOWN_MODEL}", text))
        or re.search(_WRONG_KEY, text),
        "rate_limited": (is_limit and re.search(_TOKEN_RATE, text))
        or (status == 429 and not re.search(_OVERFLOW, text)),
        "context_overflow": status == 413 or re.search(_OVERFLOW, text),
        "rejected": status in (400, 404, 422) and re.search(_FORMAT, text),
        "unknown_model": status == 404 or re.search(_UNKNOWN_MODEL, text),
        "timeout": status == 408 or text.startswith("timeout"),
        "connection": re.search(_CONNECTION, text),
    }
    otherwise: Cause = "rejected" if isinstance(status, int) and 400 <= status < 500 else "outage"
    return next((cause for cause, shown in signs.items() if shown), otherwise)


def _exceeds_rate(quote: str) -> bool:
    found = re.search(r"Limit (\d+), Requested (\d+)", quote)
    return found is not None and int(found[2]) > int(found[1])


def _summary(route: ModelRoute, cause: Cause | Literal["exceeds_rate"]) -> str:
    who = route.provider
    key_fix = "Set the variable that litellm reads for it" if route.api else 'Give the model an "api"'
    key_fix = f"Check {route.key_source}." if route.key else f"{key_fix}, or put an api_key in its params."
    name_fix = f"Run: ollama pull {route.name}" if route.api == "ollama" else "Check the model's name and url."
    told = {
        "no_credit": f"the credit with {who} has run out. Add credit there, or use another model.",
        "quota_spent": f"the quota with {who} is used up. Wait until it renews, raise it there, or use another model.",
        "wrong_key": f"{who} refused the key. {key_fix}",
        "unknown_model": f"{who} does not know this model, or this key may not use it. {name_fix}",
        "context_overflow": f"the prompt overflows its context at {who}. Lower max_messages, or use a larger context.",
        "rate_limited": f"it is rate limited by {who}. It will be tried again.",
        "exceeds_rate": f"it is rate limited by {who} to fewer tokens a minute than one request takes. "
        'Set command_format to "text", lower max_messages or max_tokens, or raise the limit there.',
        "empty_reply": f"{who} sent an empty reply. If that repeats, raise max_tokens or use another model.",
        "rejected": f"{who} rejected the request. Check the model's params and the profile's command_format.",
        "timeout": f"{who} did not answer in time. Use a faster model, or raise timeout in its params.",
        "connection": f"the connection to {who} failed or was dropped. Check that it is up, and the model's url.",
        "outage": f"{who} had an error. Try again later, or set fallback_models.",
    }
    return f"The model {route.label} failed: {told[cause]}"
