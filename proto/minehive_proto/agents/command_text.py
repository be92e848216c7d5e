"""Finds the first `!command(arguments)` in what a player or a model wrote."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

MAX_WRITTEN_CHARACTERS = 16_000

# Chinese, Japanese, Thai and their neighbours put no space before a name, nor after it.
UNSPACED = "\u0e00-\u109f\u1780-\u17ff\u2e80-\ud7af\uf900-\uffef"
_NAME = re.compile(
    rf"(?:(?<![^\W_{UNSPACED}])(?<!!)|(?=![A-Za-z]\w*\())!([A-Za-z](?:[^\W{UNSPACED}]|\\_)*)([*`]{{0,3}} ?\()?"
)
_QUOTES = ('""', "''", "``", "\u201c\u201d", "\u201d\u201d", "\u201e\u201c", "\u2018\u2019")
# A quote closes only where a comma or bracket follows, so "don't" and 'don't' both stay whole.
_QUOTED = "|".join(f"{pair[0]}(.*?){pair[1]}" for pair in _QUOTES)
ARGUMENT = re.compile(rf"""\s*+(?:{_QUOTED}|([^,(){"".join(_QUOTES)}]++))\s*+[,)]""", re.DOTALL)
_WORDS_AHEAD = re.compile(r"[^\w\n]*+\w")
# A flat JSON object is one argument, with quotes around it or none.
_OBJECT = re.compile(r"""\s*+["']?(\{[^{}]*+\})["']?\s*+[,)]""")
_CLOSING = re.compile(r"\s*\)")


@dataclass(frozen=True)
class WrittenCommand:
    name: str
    words: list[str] | None  # its arguments in order, or None if the list cannot be read so
    start: int = 0
    has_loose_words: bool = False  # after a name without brackets, on its line
    is_mention: bool = False  # part of a sentence or a list, as in "type !stop to halt me"
    # All that follows the opening bracket, since named and nested arguments can be read only with a schema.
    written: str = field(default="", compare=False)

    def __str__(self) -> str:
        if not self.words:
            return f"!{self.name}" if self.words is not None else f"!{self.name}(...)"
        shown = (word if is_literal(word) else f'"{word}"' for word in self.words)
        return f"!{self.name}({', '.join(shown)})"


def is_literal(word: str) -> bool:
    return re.fullmatch(r"-?[0-9]+(\.[0-9]+)?|true|false", word) is not None


def find_command(text: str) -> WrittenCommand | None:
    return next(commands_in(text), None)


def commands_in(text: str) -> Iterator[WrittenCommand]:
    for found in _NAME.finditer(text):
        name = found[1].replace("\\_", "_")  # markdown escapes underscores
        if found[2]:
            rest = text[found.end() :]
            arguments = _arguments(rest.replace("\\_", "_"))
            yield WrittenCommand(name, arguments, found.start(), written=rest[:MAX_WRITTEN_CHARACTERS])
        else:
            words_after = _WORDS_AHEAD.match(text, found.end()) is not None
            yield WrittenCommand(name, [], found.start(), words_after, _is_mention(text, found, words_after))


def harmless(text: str) -> str:
    """The same to a reader, but with no command in it for whoever repeats it."""
    return re.sub("!(?=[A-Za-z])", "\N{FULLWIDTH EXCLAMATION MARK}", text)


def _is_mention(text: str, bare: re.Match[str], words_after: bool) -> bool:
    before = text[max(bare.start() - 200, 0) : bare.start()].rpartition("\n")[2].rstrip(" `*\"'")
    after = text[bare.end() : bare.end() + 5].lstrip("`*\"'")
    if words_after:
        return bool(before) or after.startswith((":", " -"))
    # A model that means its command puts no full stop after it, unless the command is the whole sentence.
    return after.startswith((".", ",", "?")) and bool(re.search(r"[\w,]$", before))


def _arguments(text: str) -> list[str] | None:
    arguments: list[str] = []
    position = 0
    while not _CLOSING.match(text, position):
        found = _OBJECT.match(text, position) or ARGUMENT.match(text, position)
        if not found:
            return None
        *quoted, bare = found.groups()
        bare = bare.replace('\\"', '"') if bare and not quoted else bare
        arguments.append(bare.strip() if bare else next(value for value in quoted if value is not None))
        if found[0].endswith(")"):
            break
        position = found.end()
    return arguments
