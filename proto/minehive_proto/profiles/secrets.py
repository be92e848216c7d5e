"""Which parts of a profile may hold a secret. A key can have any name, so this lists what is harmless."""

import re
from collections.abc import Collection, Mapping
from typing import Any

from minehive_proto.profiles.warnings import MODEL_KEYS
from minehive_proto.profiles.whole_profile import WholeProfile
from minehive_proto.spelling import bare

MODEL_FIELDS = (*MODEL_KEYS, "fallback_models")

_HOST = r"https?://[\w.:\[\]-]+"
_PLAIN_ENDPOINT = re.compile(rf"\s*{_HOST}(/(v\d\w{{0,6}}|api|openai|chat|completions))*/?\s*", re.IGNORECASE)
_SERVER = re.compile(r"\s*(https?://)(?:.*@)?([\w.:\[\]-]+)", re.IGNORECASE)
_URL_WITH_SECRET = re.compile(r"://[^\s/]*@|://[^\s?]*\?")
# A command and nothing but variables, whose values are not in the profile.
_PLAIN_COMMAND = re.compile(r"\s*/\w+(\s+\$\{?MINEHIVE_JOIN_SECRET\w*\}?)*\s*")
_SECRET_NAME = re.compile(r"(key|token|auth|pin)$|secret|passw|credential|header", re.IGNORECASE)
_WORDY_PARAMS = (
    "reasoning_effort",
    "effort",
    "verbosity",
    "type",
    "api_version",
    "keep_alive",
    "category",
    "threshold",
)
_FIELDS = {bare(name): name for name in WholeProfile.model_fields}


def without_secrets(profile: Mapping[str, Any], harmless: Collection[str] = ("name",)) -> dict[str, Any]:
    """What may be stored in the clear. Of the keys that are not a profile's, only the `harmless` ones stay."""
    kept = {}
    for key, value in profile.items():
        field = field_of(key)
        if field == "fallback_models" and isinstance(value, list):
            kept[key] = [_plain_model(model) for model in value]
        elif field in MODEL_FIELDS:
            kept[key] = _plain_model(value)
        elif field == "join_commands":
            if isinstance(value, list) and all(_PLAIN_COMMAND.fullmatch(str(command)) for command in value):
                kept[key] = value
        elif (field or key in harmless) and not _URL_WITH_SECRET.search(str(value)):
            kept[key] = value
    return kept


def field_of(key: str) -> str | None:
    """The profile's key that this is a spelling of."""
    return _FIELDS.get(bare(key))


def _plain_model(model: Any) -> Any:
    if not isinstance(model, dict):
        return model if model is None or _is_name(model) else ""
    tests = {"api": _is_name, "model": _is_name, "url": _is_plain_endpoint, "params": _is_tuning}
    kept = {key: value for key, value in model.items() if key in tests and (value is None or tests[key](value))}
    if "url" not in kept and (server := _SERVER.match(str(model.get("url")))):
        kept["url"] = server[1] + server[2]  # or what is left would name the provider's own server
    return kept if kept.get("api") or kept.get("model") else ""


def _is_name(value: object) -> bool:
    return isinstance(value, str) and not re.search(r"://|[?=]|:.*@", value)


def _is_plain_endpoint(url: object) -> bool:
    return isinstance(url, str) and bool(_PLAIN_ENDPOINT.fullmatch(url))


def _is_tuning(value: object, name: str = "") -> bool:
    """Numbers, switches and a few settings that are words."""
    if _SECRET_NAME.search(name):
        return False
    if isinstance(value, dict):
        return all(_is_tuning(each, key) for key, each in value.items())
    if isinstance(value, list):
        return all(_is_tuning(each, name) for each in value)
    return not isinstance(value, str) or name in _WORDY_PARAMS
