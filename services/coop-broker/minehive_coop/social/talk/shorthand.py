"""The codebook: `CLAIM:oak_log 100,64,100` under the template `CLAIM:oak_log $,$,$` is `C@100,64,100`."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from minehive_proto.cooperation.talk import Entry

SLOT = "$"

_WORD = re.compile(r"(-?\w+|\$)", re.ASCII)
_SHORT = re.compile(r"([A-Z]{1,3})@((?:-?\w+(?:,-?\w+)*)?)", re.ASCII)


@dataclass(frozen=True)
class FormShape:
    """A form or a template, as its words and what stands between them."""

    frame: tuple[str, ...]
    words: tuple[str, ...]

    @classmethod
    def of(cls, text: str) -> "FormShape":
        parts = _WORD.split(text)
        return cls(tuple(parts[::2]), tuple(parts[1::2]))

    def __str__(self) -> str:
        return "".join(gap + word for gap, word in zip(self.frame, [*self.words, ""], strict=True))

    def values_in(self, form: "FormShape") -> list[str] | None:
        """What a form with the same frame has in this template's slots, or None if it does not fit."""
        pairs = list(zip(self.words, form.words, strict=True))
        fits = SLOT not in form.words and all(word in (SLOT, theirs) for word, theirs in pairs)
        return [theirs for word, theirs in pairs if word == SLOT] if fits else None


class Codebook:
    """Entries are only ever added, so a short form means the same in every later version."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self.entries = list(entries)
        self.version = max((entry.version for entry in self.entries), default=0)
        self._by_code = {entry.code: FormShape.of(entry.template) for entry in self.entries}
        self._by_frame: defaultdict[tuple[str, ...], list[str]] = defaultdict(list)
        for code, template in self._by_code.items():
            self._by_frame[template.frame].append(code)

    def shorten(self, form: str) -> str:
        """The form itself if no entry makes it shorter."""
        shape = FormShape.of(form)
        fits = ((code, self._by_code[code].values_in(shape)) for code in self._by_frame.get(shape.frame, []))
        return min([form, *(short_form(code, values) for code, values in fits if values is not None)], key=len)

    def expand(self, short: str) -> str | None:
        found = _SHORT.fullmatch(short)
        template = self._by_code.get(found[1]) if found else None
        values = found[2].split(",") if found and found[2] else []
        if template is None or template.words.count(SLOT) != len(values):
            return None
        return str(FormShape(template.frame, tuple(values.pop(0) if word == SLOT else word for word in template.words)))

    def lessons(self, known_version: int) -> list[str]:
        return [definition(entry) for entry in self.entries if entry.version > known_version]


def short_form(code: str, values: Sequence[str]) -> str:
    return f"{code}@{','.join(values)}"


def definition(entry: Entry) -> str:
    return f"DEF:{entry.version} {entry.code}={entry.template}"
