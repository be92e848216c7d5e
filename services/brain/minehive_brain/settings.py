import re
from collections.abc import Mapping
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, field_validator

from minehive_proto.profiles.personas import USUAL_OLLAMA_URL
from minehive_store.retention import HistorySettings

_PRICE = re.compile(r"(.+?)\s*=\s*(\d*\.?\d+)\s*/\s*(\d*\.?\d+)")


def _limit(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    return None if value.strip().lower() == "off" else value.strip().removeprefix("$")


def _listed(value: Any) -> Any:
    return [part.strip() for part in value.split(",") if part.strip()] if isinstance(value, str) else value


Dollars = Annotated[Annotated[Decimal, Field(ge=0)] | None, BeforeValidator(_limit)]
Count = Annotated[Annotated[int, Field(ge=0)] | None, BeforeValidator(_limit)]


class Settings(HistorySettings):
    """A limit that is None is off."""

    model: str | None = None
    fallback_models: Annotated[list[str], BeforeValidator(_listed)] = Field(default_factory=list)
    ollama_url: str | None = None
    model_prices: dict[str, tuple[Decimal, Decimal]] = Field(default_factory=dict)
    """Dollars for a million prompt tokens and for a million reply tokens, by lower-case name."""

    daily_budget: Dollars = Decimal(5)
    total_budget: Dollars = None
    daily_unpriced_tokens: Count = 2_000_000
    calls_per_minute: Annotated[Annotated[int, Field(ge=1)] | None, BeforeValidator(_limit)] = 120
    daily_calls_per_guest: Count = 30
    daily_guest_calls: Count = 200
    spending_file: Path | None = None
    """The launcher names it, so that the swarms of one home share their budgets."""
    spending_name: str = "up"
    """This swarm's, in that file."""

    def with_ollama(self, environ: Mapping[str, str]) -> Mapping[str, str]:
        """The environment in which models are looked up."""
        return environ if self.ollama_url in (None, "off") else {**environ, "OLLAMA_API_BASE": str(self.ollama_url)}

    @field_validator("ollama_url")
    @classmethod
    def _read_ollama_url(cls, url: str | None) -> str | None:
        if url is None:
            return None
        url = url.strip().rstrip("/")
        if url.lower() == "off":
            return "off"
        if not re.fullmatch(r"(?i)https?://\S+", url):
            raise ValueError(f"write a URL such as {USUAL_OLLAMA_URL}, or off")
        return url

    @field_validator("model_prices", mode="before")
    @classmethod
    def _read_prices(cls, value: Any) -> Any:
        if not isinstance(value, str):
            return value
        prices = [_PRICE.fullmatch(entry) for entry in _listed(value)]
        if not all(prices):
            raise ValueError("write MODEL=PROMPT/REPLY in dollars per million tokens, such as my-model=0.5/1.5")
        return {price[1].lower(): (price[2], price[3]) for price in prices if price}
