"""Turns any text into lines that a server accepts as speech, and never as a command."""

import re

MAX_LINE_UNITS = 256

_FORBIDDEN = re.compile("§[0-9a-fk-orA-FK-OR]?|[\x00-\x1f\x7f\ud800-\udfff]")
_PLAIN_NAME = re.compile(r"[A-Za-z0-9_.+-]{1,16}")
# For an operator, /tell would expand these selectors.
_SELECTOR = re.compile("@(?=[aenprs])")


def is_sendable(line: str) -> bool:
    """A server kicks the sender of any other."""
    return not _FORBIDDEN.search(line) and _fitting(line, MAX_LINE_UNITS) == line


def public_lines(text: str) -> list[str]:
    return [re.sub("^/", "\N{DIVISION SLASH}", piece) for piece in _pieces(_clean(text), MAX_LINE_UNITS)]


def whisper_lines(player: str, text: str) -> list[str]:
    """None for a name that /tell could read as something else, such as `@a`."""
    if not _PLAIN_NAME.fullmatch(player):
        return []
    prefix = f"/tell {player} "
    harmless = _SELECTOR.sub("\N{FULLWIDTH COMMERCIAL AT}", _clean(text))
    return [prefix + piece for piece in _pieces(harmless, MAX_LINE_UNITS - len(prefix))]


def form_lines(target: str | None, form: str, *, whisper: bool) -> list[str]:
    """The pieces, put end to end, are the form again: none is cut beside a space, which a server would trim."""
    if (target is not None or whisper) and not _PLAIN_NAME.fullmatch(target or ""):
        return []
    prefix = f"/tell {target} " if whisper else ""
    text = _clean(f"@{target} {form}" if target else form)
    if whisper:  # names are read in any letter case
        text = _SELECTOR.sub("\N{FULLWIDTH COMMERCIAL AT}", text[:2].upper() + text[2:])
    lines = []
    while text:
        end = longest = len(_fitting(text, MAX_LINE_UNITS - len(prefix)))
        while 1 < end < len(text) and (text[end - 1] == " " or text[end] in " /"):
            end -= 1
        end = end if end > 1 else longest
        lines.append(prefix + re.sub("^/", "\N{DIVISION SLASH}", text[:end].strip()))
        text = text[end:]
    return lines


def _fitting(text: str, units: int) -> str:
    """The server counts UTF-16 units."""
    return text[:units].encode("utf-16-le")[: 2 * units].decode("utf-16-le", "ignore")


def _clean(text: str) -> str:
    return " ".join(_FORBIDDEN.sub("", " ".join(text.split())).split())


def _pieces(text: str, units: int) -> list[str]:
    """A piece ends at a space where there is one."""
    pieces = []
    while text:
        piece = _fitting(text, units)
        if text[len(piece) : len(piece) + 1] not in ("", " "):
            piece = piece.rpartition(" ")[0] or piece
        pieces.append(piece.rstrip())
        text = text[len(piece) :].lstrip()
    return pieces
