"""What all chat forms share: `@Target KEYWORD:rest`, where a rest that may be long ends in JSON."""

import json
import re
from dataclasses import dataclass

_FORM = re.compile(r"(?:@(\w{1,16})[,:]?\s+)?(?:([A-Za-z]{3,10})\s?:\s*(\S.*)|([A-Z]{1,3}@\S*))", re.DOTALL)
_STRING = re.compile(r'"(?:[^"\\]|\\.)*+("|\\?$)', re.DOTALL)


@dataclass(frozen=True)
class Form:
    target: str | None
    keyword: str
    """In upper case, and empty for a short form."""
    rest: str

    def __str__(self) -> str:
        return f"{self.keyword}:{self.rest}" if self.keyword else self.rest


def read_form(line: str) -> Form | None:
    """Whether the keyword means anything is for the broker to say."""
    found = _FORM.fullmatch(line.strip())
    return Form(found[1], (found[2] or "").upper(), found[3] or found[4]) if found else None


def chat_json(value: object) -> str:
    """Compact, and safe from what servers do to chat: they squeeze spaces and expand @a."""
    return (
        json.dumps(value, separators=(",", ":"))
        .replace("  ", " \\u0020")
        .replace("@", "\\u0040")
        .replace("\x7f", "\\u007f")
    )


def is_unfinished(line: str) -> bool:
    """Whether its JSON is still open, and so goes on in the sender's next line."""
    start = re.search(r"[{\[]", line)
    text = line[start.start() :] if start else ""
    outside = _STRING.sub("", text)
    return sum(map(outside.count, "{[")) > sum(map(outside.count, "}]"))
