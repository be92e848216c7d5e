"""What a model can do and what it costs."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from minehive_brain.models.asks import Format
from minehive_brain.models.providers.catalogue import SELF_HOSTED
from minehive_brain.models.providers.routes import Known, ModelRoute

MILLION = 1_000_000


@dataclass(frozen=True)
class Tokens:
    prompt: int
    reply: int
    cache_read: int = 0
    cache_written: int = 0
    """Like `cache_read`, part of `prompt`."""


@dataclass(frozen=True)
class TokenPrice:
    """Dollars a token."""

    prompt: Decimal
    reply: Decimal
    cache_read: Decimal
    cache_written: Decimal

    def of(self, tokens: Tokens) -> Decimal:
        fresh = max(0, tokens.prompt - tokens.cache_read - tokens.cache_written)
        cached = tokens.cache_read * self.cache_read + tokens.cache_written * self.cache_written
        return fresh * self.prompt + cached + tokens.reply * self.reply


FREE = TokenPrice(Decimal(0), Decimal(0), Decimal(0), Decimal(0))
# What a model of unknown price counts as against the budgets: as much as the dearest in common use.
CAUTIOUS_PRICE = TokenPrice(*(Decimal(dollars) / MILLION for dollars in (15, 75, 15, 15)))


def is_andy(name: str) -> bool:
    return bool(re.search(r"(?i)(^|[^a-z])andy", name))


def best_format(route: ModelRoute, known: Known) -> Format:
    if is_andy(route.name) or route.api in ("", "replicate"):  # litellm sends Replicate one plain prompt
        return "text"
    if route.api in SELF_HOSTED:
        return "json"
    return "tools" if _listing(route, known).get("supports_function_calling") else "text"


def price_of(route: ModelRoute, known: Known, given: Mapping[str, tuple[Decimal, Decimal]]) -> TokenPrice | None:
    if pair := given.get(route.label.lower()) or given.get(route.name.lower()):
        prompt, reply = pair[0] / MILLION, pair[1] / MILLION
        return TokenPrice(prompt, reply, prompt, prompt)
    if route.api in SELF_HOSTED or (route.api == "openrouter" and route.name.endswith(":free")):
        return FREE
    listing = _listing(route, known)
    if not listing.get("input_cost_per_token"):  # the table also has 0 for prices that it does not know
        return None
    prompt = Decimal(str(listing["input_cost_per_token"]))
    return TokenPrice(
        prompt,
        Decimal(str(listing.get("output_cost_per_token") or 0)),
        Decimal(str(listing.get("cache_read_input_token_cost") or prompt)),
        Decimal(str(listing.get("cache_creation_input_token_cost") or prompt)),
    )


def _listing(route: ModelRoute, known: Known) -> Mapping[str, Any]:
    """litellm lists the makers' own models without a prefix. A proxy or OpenRouter charges about the same."""
    names = [f"{route.prefix}/{route.name}"]
    if "/" not in route.name:
        names.append(route.name)
    elif route.api == "openrouter":
        name = route.name.partition("/")[2]
        names += [name, name.replace(".", "-")]  # it writes claude-haiku-4-5 with a dot
    return next((known.models[name] for name in names if known.models.get(name, {}).get("mode")), {})
