"""Where a model string or object leads, and with which key."""

import hashlib
import ipaddress
import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Any
from urllib.parse import urlsplit

from minehive_brain.models.providers.catalogue import ALIASES, PROVIDERS, SELF_HOSTED, WORDS, ModelProvider
from minehive_proto.faults import Fault
from minehive_proto.profiles.personas import ModelSpec

# Local servers name models like openai/gpt-oss-20b, so beside a URL only these prefixes name an API.
_PREFIXES_BESIDE_A_URL = ("azure", *SELF_HOSTED)
# litellm signs in to these by itself.
_OTHER_CREDENTIALS = {
    "azure": ("AZURE_AD_TOKEN", "AZURE_CLIENT_ID", "azure_ad_token", "client_id"),
    "anthropic": ("ANTHROPIC_AUTH_TOKEN",),
}


@dataclass(frozen=True)
class Known:
    """What litellm knows."""

    prefixes: Collection[str]
    models: Mapping[str, Mapping[str, Any]]


@dataclass(frozen=True)
class ModelRoute:
    api: str
    """Empty for a server that is known only by its URL."""
    name: str
    url: str | None = None
    key: str | None = field(default=None, repr=False)
    key_source: str = ""
    params: Mapping[str, Any] = field(default_factory=dict, repr=False)
    withholds_key: bool = False
    """The API's key is set, but is not meant for this URL."""

    @property
    def label(self) -> str:
        return f"{self.api}/{self.name}" if self.api else self.name

    @property
    def prefix(self) -> str:
        return PROVIDERS.get(self.api, ModelProvider()).prefix or self.api or "openai"

    @property
    def host(self) -> str:
        """Without the rest of the URL, which may hold a secret."""
        return urlsplit(self.url or "").netloc.rpartition("@")[2]

    @property
    def provider(self) -> str:
        return f"{self.api or 'the server'} at {self.host}" if self.url else self.api

    @property
    def self_hosted(self) -> bool:
        return self.api in SELF_HOSTED or (not self.key and _is_nearby(urlsplit(self.url or "").hostname))

    @property
    def endpoint(self) -> str:
        """Includes the model, as providers limit each model apart and one may be down while the others work."""
        return hashlib.sha256(repr((self.api, self.url, self.key, self.name)).encode()).hexdigest()[:32]


def resolve(model: str | ModelSpec, environ: Mapping[str, str], known: Known, *, embedding: bool = False) -> ModelRoute:
    spec = ModelSpec(model=model) if isinstance(model, str) else model
    params = dict(spec.params)
    in_params = [_base_url(params.pop(name, None)) for name in ("api_base", "base_url")]
    url = next(filter(None, in_params), None) or _base_url(spec.url)
    api, name = _split((spec.api or "").strip().lower(), spec.model.strip(), url, known)
    is_foreign = bool(url and not (spec.api or "").strip() and not _owner(url))
    provider = PROVIDERS.get(api, ModelProvider())
    name = name or (provider.embedder if embedding else provider.chat)
    if not name:
        kind = "embedding model" if embedding else "model"
        raise Fault("model_failed", f"{api or 'A server'} has no default {kind}. Name one in the profile.")
    if api == "openrouter" and name.startswith("text-embedding-"):  # it lists models under their makers
        name = f"openai/{name}"
    moved = _base_url(_first_set(provider.url_variables, environ)[1])
    url = url or moved or provider.url
    if api == "azure" and not url:
        raise Fault("model_failed", 'azure needs the address of your resource. Give the model a "url".')
    source, key = _first_set(provider.keys, environ)
    withholds_key = is_foreign and bool(key)
    if is_foreign:
        source, key = "", None
    if given := str(params.pop("api_key", None) or "").strip():
        source, key = "the model's params.api_key", given
    if api == "azure" and is_foreign and not key:
        raise Fault("model_failed", 'This url is not one of Azure\'s. To send it your key, add "api": "azure".')
    if api == "openai" and (organisation := environ.get("OPENAI_ORG_ID", "").strip()):
        params.setdefault("extra_headers", {"OpenAI-Organization": organisation})
    route = ModelRoute(api, name, url, key, source, params, withholds_key)
    _check_key(route, provider, {*environ, *params})
    return route


def _split(api: str, name: str, url: str | None, known: Known) -> tuple[str, str]:
    """The API, and the model's name there."""
    prefix, _, rest = name.partition("/")
    named = ALIASES.get(prefix.lower(), prefix.lower())
    api = ALIASES.get(api, api)
    if api and api not in PROVIDERS and api not in known.prefixes:
        hint = "".join(f" Did you mean {close}?" for close in get_close_matches(api, PROVIDERS, 1))
        raise Fault("model_failed", f"There is no API called {api[:40]!r}.{hint} See docs/models.md.")
    if not api and url:
        api = _owner(url) or (named if rest and named in _PREFIXES_BESIDE_A_URL else "")
        if not api:
            return "", name
    if api:
        return api, rest if named == api else name
    if named in PROVIDERS or (rest and named in known.prefixes):
        return named, rest
    return _guess(name, known), name


def _guess(name: str, known: Known) -> str:
    lowered = name.lower()
    listed = str(known.models.get(name, {}).get("litellm_provider", ""))
    listed = "bedrock" if listed.startswith("bedrock") else ALIASES.get(listed, listed)
    guesses = [
        *(["ollama"] if "local" in lowered else []),
        *([listed] if listed in known.prefixes and not listed.startswith("vertex") else []),
        *(api for api in PROVIDERS if lowered.startswith(api)),
        *(api for word, api in WORDS.items() if word in lowered),
    ]
    if not guesses:
        raise Fault(
            "model_failed",
            f"No provider is known for the model {name[:80]!r}. Put one first, as in ollama/NAME or openrouter/NAME, "
            'or give the model a "url".',
        )
    return guesses[0]


def _check_key(route: ModelRoute, provider: ModelProvider, given: Collection[str]) -> None:
    if route.key and not re.fullmatch("[ -~]+", route.key):
        raise Fault("model_failed", f"The key in {route.key_source} has a character that no key has. Paste it again.")
    keyless = route.api in SELF_HOSTED or (route.api == "openai" and route.url and not _owner(route.url))
    if route.key or keyless or not provider.keys or any(n in given for n in _OTHER_CREDENTIALS.get(route.api, ())):
        return
    raise Fault(
        "model_failed",
        f"{route.label} needs a key to {route.api}. Set {' or '.join(provider.keys)} in keys.json, .env or the "
        "environment, and restart. For a model on your own machine, write ollama/NAME.",
    )


def _first_set(variables: tuple[str, ...], environ: Mapping[str, str]) -> tuple[str, str | None]:
    return next(((name, value) for name in variables if (value := environ.get(name, "").strip())), ("", None))


def _base_url(url: object) -> str | None:
    if not (text := str(url or "").strip()):
        return None
    with suppress(ValueError):
        parts = urlsplit(text)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return text.rstrip("/").removesuffix("/chat/completions")
    raise Fault("model_failed", "The model's url is not a URL. Write it like http://localhost:8000/v1.")


def _owner(url: str) -> str:
    """The provider whose own address this is, if any."""
    parts = urlsplit(url)
    for api, provider in PROVIDERS.items():
        if parts.scheme == "https" and any(f".{parts.hostname}".endswith(f".{d}") for d in provider.domains.split()):
            return api
    return ""


def _is_nearby(host: str | None) -> bool:
    if not host:
        return False
    try:
        return not ipaddress.ip_address(host).is_global
    except ValueError:
        return "." not in host or host.endswith((".local", ".internal", ".lan"))
