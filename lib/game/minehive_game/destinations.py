"""Where a goal's items should go, as people say it: "for Steve", "give me", "into the chest at 1 64 2"."""

import re
from dataclasses import dataclass

from minehive_proto.basics import Position

ME = "me"
# Stands in for "here" while the only question is whether words are a building.
ANYWHERE = Position(x=0, y=64, z=0)
_NAME = r"@?(?P<name>me|us|[A-Za-z0-9_]{3,16})"
_COUNT = r"(?:[0-9]|(?:an?|one|two|three|four|five|six|seven|eight|nine|ten) )"
_AXIS = r"(?:[xyz] ?[=:] ?)?(-?[0-9]{1,8}(?:\.[0-9]{1,16})?)"
_BETWEEN = "(?: ?[,;/] ?| )"
_POINT = re.compile(rf"[(\[]? ?{_AXIS}{_BETWEEN}{_AXIS}{_BETWEEN}{_AXIS} ?[)\]]?", re.IGNORECASE)
_VERB = re.compile(
    "(?:please )?(?:(?P<giving>give|bring|hand|deliver)|(?P<keeping>keep)|put|store|stock) ", re.IGNORECASE
)
_CHEST = re.compile(
    rf",? (?:in|into|to|for) (?:(?:the|a|my|our) )?chest (?:at )?(?P<point>{_POINT.pattern})$", re.IGNORECASE
)
_NAME_LAST = re.compile(rf",? (?:for|to) {_NAME}$", re.IGNORECASE)
_NAME_FIRST = re.compile(rf"(?=(?:me|us) |\S+ {_COUNT}){_NAME} ", re.IGNORECASE)


@dataclass(frozen=True)
class Errand:
    what: str
    chest: Position | None = None
    keep: bool = False
    recipient: str | None = None
    """A name as it was typed, or ME."""
    is_doubtful: bool = False
    """The recipient may be no name at all, as in "16 torches for tonight"."""


def parse_errand(text: str) -> Errand:
    words = re.sub(r"[^\S\r\n]+", " ", text.replace("\ufeff", "")).strip().strip("\"'").rstrip(".!")
    words = re.sub(",? please$", "", words, flags=re.IGNORECASE)
    verb = _VERB.match(words)
    is_giving, keep = bool(verb and verb["giving"]), bool(verb and verb["keeping"])
    what = words[verb.end() :] if verb else words
    if found := _CHEST.search(what):
        return Errand(what[: found.start()], chest=parse_point(found["point"]), keep=keep)
    if found := (is_giving and _NAME_FIRST.match(what)) or _NAME_LAST.search(what):
        name = ME if found["name"].lower() in ("me", "us") else found["name"]
        is_doubtful = not is_giving and name != ME and name.isalpha() and name.islower()
        return Errand(what[: found.start()] + what[found.end() :], keep=keep, recipient=name, is_doubtful=is_doubtful)
    return Errand(what, keep=keep)


def parse_point(text: str) -> Position | None:
    """Read "1,64,-2", "1 64 -2" or "(x=1, y=64, z=-2)"."""
    found = _POINT.fullmatch(" ".join(text.replace("\u2212", "-").split()))
    return Position(x=float(found[1]), y=float(found[2]), z=float(found[3])) if found else None
