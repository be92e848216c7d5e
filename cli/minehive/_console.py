"""Where text goes: results to stdout, everything else to stderr."""

import re

from rich.console import Console

# Markup is off so that text from users and players stays text.
out = Console(markup=False, emoji=False, highlight=False, soft_wrap=True)
err = Console(markup=False, emoji=False, highlight=False, soft_wrap=True, stderr=True)


def printable(text: str) -> str:
    """Drop the control characters with which foreign text could steer a terminal."""
    return re.sub("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]", "", text)


def show(text: str, style: str | None = None) -> None:
    out.print(printable(text), style=style)


def tell(text: str, style: str | None = None) -> None:
    err.print(printable(text), style=style)
