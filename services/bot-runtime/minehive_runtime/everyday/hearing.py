"""Hands a line to the reader of everyday words, and decides what is left to the model."""

import re
from dataclasses import dataclass

from minehive_game.orders.reading import read_line
from minehive_game.orders.wishes import Company, Reading, Wish
from minehive_proto.faults import Fault
from minehive_runtime.parts import AgentParts
from minehive_runtime.prompting.asking_the_model import has_model

EXAMPLES = '"come here", "follow me", "get me 20 wood", "build a hut" or "stop"'


@dataclass(frozen=True)
class Hearing:
    is_direct: bool = True
    """It was whispered, or came by the API."""
    is_chorus: bool = False
    """It was said to all, and another bot answers for them."""


class NotUnderstood(Fault):
    def __init__(self, reading: Reading, no_model: str = "") -> None:
        self.is_about_an_item = bool(reading.question)
        self.question = reading.question or f"I did not understand that. Try {EXAMPLES}."
        super().__init__("no_model", self.question if reading.question else f"{self.question} {no_model}")


def read_words(parts: AgentParts, speaker: str, text: str, *, is_direct: bool) -> Reading:
    if not (parts.profile.everyday_words and (game := parts.session.game)):
        return Reading()
    bots = frozenset(parts.session.roster.latest.by_key) | {parts.body.name.lower()}
    people = frozenset(name.lower() for name in parts.body.senses.players) - bots - {speaker.lower()}
    return read_line(text, Company(bots, people, speaker.lower(), is_direct), game)


def without_mark(text: str) -> str:
    return re.sub(r"(?<!\S)!(?=[A-Za-z])", "", text, count=1)


async def without_a_model(parts: AgentParts, reading: Reading, hearing: Hearing) -> tuple[Wish, ...]:
    """The wishes to carry out now. A stop waits for no model, and not even for word of whether there is one."""
    wishes = reading.wishes
    if reading.is_sure or all(wish.kind == "stop" or _is_saved_place(parts, wish) for wish in wishes):
        return wishes
    if hearing.is_chorus or not await has_model(parts):
        return wishes
    return wishes[:1] if wishes[0].kind == "stop" else ()


def _is_saved_place(parts: AgentParts, wish: Wish) -> bool:
    return wish.kind == "go" and wish.words in (name.lower() for name in parts.notebook.notes.places)
