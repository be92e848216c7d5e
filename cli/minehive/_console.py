"""Where text goes: results to stdout, everything else to stderr."""

import re
from collections.abc import Iterable, Sequence

from pydantic_core import to_json
from rich.console import Console
from rich.table import Table
from rich.text import Text

# Markup is off so that text from users and players stays text.
out = Console(markup=False, emoji=False, highlight=False, soft_wrap=True)
err = Console(markup=False, emoji=False, highlight=False, soft_wrap=True, stderr=True)


def printable(text: str) -> str:
    """Drop the control characters with which foreign text could steer a terminal."""
    return re.sub("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]", "", text)


def show(text: str, style: str | None = None) -> None:
    out.print(printable(text), style=style)


def show_json(entries: Iterable[object]) -> None:
    """One line for each, in ASCII, so that no character in a text can end a line or steer a terminal."""
    for entry in entries:
        print(to_json(entry, ensure_ascii=True).decode(), flush=True)


def show_table(headings: Sequence[str], rows: Iterable[Sequence[str]], console: Console = out) -> None:
    table = Table(*headings, box=None, pad_edge=False)
    for row in rows:
        table.add_row(*(Text(printable(cell), overflow="fold") for cell in row))
    if not console.is_terminal:
        console.width = 10_000  # one line a row, for grep
    console.print(table)


def tell(text: str, style: str | None = None) -> None:
    err.print(printable(text), style=style)


def warn(source: object, text: str) -> None:
    tell(f"{source}: {text}", "yellow")
