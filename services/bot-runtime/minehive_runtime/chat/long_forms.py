"""Puts together a chat form that did not fit one line. Its JSON, open until the last piece, shows that it goes on."""

from minehive_proto.basics import MAX_TEXT_CHARACTERS
from minehive_proto.cooperation.forms import is_unfinished, read_form

# A shorter line was not cut for its length, and so is a slip that its sender should hear of.
LEAST_PIECE = 200
SECONDS_BETWEEN_PIECES = 10


class FormJoiner:
    def __init__(self) -> None:
        self._begun: dict[str, tuple[str, float]] = {}

    def add(self, sender: str, piece: str, now: float) -> str | None:
        """The whole message, or None while more is to come."""
        self._begun = {name: each for name, each in self._begun.items() if now - each[1] < SECONDS_BETWEEN_PIECES}
        text = self._begun.pop(sender, ("", now))[0] + piece
        if len(piece) >= LEAST_PIECE and len(text) < MAX_TEXT_CHARACTERS and read_form(text) and is_unfinished(text):
            self._begun[sender] = text, now
            return None
        return text[:MAX_TEXT_CHARACTERS]
