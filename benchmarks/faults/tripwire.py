"""Freezes the game server at the very moment of a bot's toss, or of its click in a chest."""

import re
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from threading import Event

# A bot's click names its window, the state id -1, its slot, the button and the mode.
CLICKS = {
    "toss": re.compile(rb"\x00\xff\xff\xff\xff\x0f\xfc\x19\x00\x00"),  # in the inventory, beside the window
    "click": re.compile(rb"[\x01-\x64]\xff\xff\xff\xff\x0f\x00", re.DOTALL),  # on a slot of another window
}


@dataclass
class Tripwire:
    kind: str
    bots: str
    """How the names of those that trip it begin."""
    freeze: Callable[[], None]
    delay: float | None
    """How long the server has to deal with the click first. With None, it is frozen before the click arrives."""
    tripped: Event = field(default_factory=Event)

    def forward(self, bot: str, chunk: bytes, send: Callable[[bytes], None]) -> None:
        if self.tripped.is_set() or not bot.startswith(self.bots) or not CLICKS[self.kind].search(chunk):
            return send(chunk)
        if self.delay is not None:
            send(chunk)
            time.sleep(self.delay)
        self.freeze()
        self.tripped.set()
        return send(chunk) if self.delay is None else None
