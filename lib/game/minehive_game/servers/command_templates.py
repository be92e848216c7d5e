"""Server commands with placeholders, filled so that no value becomes more than a value."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass

# Braces around anything but a plain name are the command's own, as in {Count:1}.
_PLACEHOLDER = re.compile(r"\{([A-Za-z_][A-Za-z0-9_]{0,63})\}")
# Vanilla reads @e even in the middle of a word of a message. Plugins ignore the case.
_SELECTOR = re.compile(r"@(?:[aenprs]|[AENPRS]\b)")
_WILDCARD = re.compile(r"\*+(?:\s|$)")
_ESCAPE = re.compile(r"\\[uUxN]")
_CHAINS = ("execute", "return")
_QUOTING = "\"'\\{}"
_QUOTING_AND_LISTING = _QUOTING + "[],="


class BadCommand(ValueError):
    """The text says what to change."""


@dataclass(frozen=True)
class _Slot:
    name: str
    start: int
    end: int


def placeholders(template: str) -> list[str]:
    return list(dict.fromkeys(_PLACEHOLDER.findall(template)))


def takes_many_words(template: str, name: str) -> bool:
    placeholder = f"{{{name}}}"
    return template.endswith(placeholder) and template.count(placeholder) == 1


def one_line(text: str, what: str) -> str:
    """Servers kick for the section sign, as they do for control characters."""
    if any(unicodedata.category(each) in ("Cc", "Cs", "Zl", "Zp") or each == "§" for each in text):
        raise BadCommand(f"{what} must be one line, without control characters or §.")
    return text


def check_template(template: str, described: Collection[str]) -> None:
    command = one_line(template, "The command").removeprefix("/")
    if not command.strip():
        raise BadCommand("The command is empty. Write one such as: npcs reload {zone}")
    names = placeholders(command)
    if missing := [name for name in names if name not in described]:
        raise BadCommand(f"The placeholder {{{missing[0]}}} has no description. Add {missing[0]} to the arguments.")
    if unused := [name for name in described if name not in names]:
        raise BadCommand(f"The command has no placeholder {{{unused[0][:64]}}}. Add it, or leave out the argument.")
    slots = [_Slot(found[1], *found.span()) for found in _PLACEHOLDER.finditer(command)]
    if name := _filler_of(_command_words(command), slots):
        raise BadCommand(f"The value of {{{name}}} would choose the command. Write the command's name in its place.")


def fill(template: str, values: Mapping[str, str], *, allows_selectors: bool) -> str:
    """The command, without its slash. `values` has each placeholder."""
    template = template.removeprefix("/")
    command, slots, done = "", [], 0
    for found in _PLACEHOLDER.finditer(template):
        name = found[1]
        value = one_line(values[name], f"The value of {name}").strip()
        _check_value(name, value, many_words=takes_many_words(template, name), before=template[: found.start()])
        if not allows_selectors and _WILDCARD.match(value):
            raise _selector_in(name)
        if not allows_selectors and (escape := _ESCAPE.search(value)):
            raise BadCommand(f"The value of {name} holds {escape[0]}, an escape that could spell a selector.")
        command += template[done : found.start()]
        slots.append(_Slot(name, len(command), len(command) + len(value)))
        command, done = command + value, found.end()
    command += template[done:]
    # Judged on the whole line, since two values, or a value and the template, can spell it together.
    if not allows_selectors and (guilty := _filler_of(_SELECTOR.finditer(command), slots)):
        raise _selector_in(guilty)
    if guilty := _filler_of(_command_words(command), slots):
        raise BadCommand(f"The value of {guilty} would add a command.")
    return command


def _check_value(name: str, value: str, *, many_words: bool, before: str) -> None:
    if not value:
        raise BadCommand(f"The value of {name} is empty.")
    if many_words:
        return
    if len(value.split()) > 1:
        raise BadCommand(f"The value of {name} must be one word.")
    is_in_brackets = sum(map(before.count, "[{")) > sum(map(before.count, "]}"))
    forbidden = _QUOTING_AND_LISTING if is_in_brackets else _QUOTING
    if found := [each for each in value if each in forbidden]:
        raise BadCommand(f"The value of {name} must be a plain word, without {found[0]}")


def _command_words(command: str) -> Iterator[re.Match[str]]:
    """The words that say which commands run: the first, and `run NAME` after each `execute` or `return`."""
    words = re.finditer(r"\S+", command)
    for name in words:
        yield name
        if name[0].lower().rpartition(":")[2] not in _CHAINS:
            return
        if run := next((word for word in words if word[0].lower() == "run"), None):
            yield run


def _filler_of(spans: Iterator[re.Match[str]], slots: list[_Slot]) -> str | None:
    return next(
        (slot.name for span in spans for slot in slots if slot.start < span.end() and span.start() < slot.end), None
    )


def _selector_in(name: str) -> BadCommand:
    return BadCommand(f"The value of {name} holds a selector, such as @a or *, which this tool does not allow.")
