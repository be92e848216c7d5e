"""Words that ask for a schematic by its file's name, as in "build cottage at 10 64 -3, rotated 90"."""

import re
from dataclasses import dataclass

from minehive_game.words.points import POINT, read_place
from minehive_proto.basics import Position

ENDINGS = (".schem", ".litematic", ".schematic", ".nbt")
_PARTS = {
    "place": rf"\bat ({POINT})",
    "degrees": r"\b(?:rotated?|turn(?:ed)?)(?: by)? (90|180|270)\b(?: degrees)?",
}
_SENTENCE = re.compile(r"(?P<verb>build )?(?:me )?(?:the )?(?:schematic )?(?P<name>.+?)(?: here)?")
_STAND_INS = re.compile(r"[\s,]+(?:with|using|and) stand[- ]?ins\b", re.IGNORECASE)


@dataclass(frozen=True)
class NamedFile:
    name: str
    corner: Position | None
    degrees: int

    @property
    def is_surely_one(self) -> bool:
        return self.name.endswith(ENDINGS)


def file_in(text: str) -> NamedFile | None:
    """Without its ending, a name needs "build" before it, and may yet be something else. Raises BadGoal."""
    words = " ".join(text.lower().split()).rstrip(".!")
    place, degrees = (re.search(pattern, words) for pattern in _PARTS.values())
    for pattern in _PARTS.values():
        words = re.sub(pattern, " ", words, count=1)
    found = _SENTENCE.fullmatch(" ".join(words.replace(",", " ").split()))
    if not (found and (found["verb"] or found["name"].endswith(ENDINGS))):
        return None
    return NamedFile(found["name"], read_place(place[1]) if place else None, int(degrees[1]) if degrees else 0)


def without_stand_ins(text: str) -> str:
    return _STAND_INS.sub("", text, count=1)
