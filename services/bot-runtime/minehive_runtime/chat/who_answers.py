"""Every bot hears a public line. Each works out by itself, and all agree, who answers it."""

import re
from collections.abc import Container, Iterable
from itertools import takewhile

from minehive_game.orders.reading import EVERYONE
from minehive_proto.agents.command_text import UNSPACED
from minehive_proto.agents.messages import Member, Roster

_WORD = rf"[^\W{UNSPACED}]+"
_CALLING = ("and", "hey", "hi", "yo", "ok", "okay", "please", "pls")
# In "follow Bob", Bob is not the one who is asked.
_BEFORE_AN_OBJECT = ("give", "bring", "follow", "guard", "protect", "defend", "to", "for", "with")
_TO_EVERYONE = re.compile(
    rf"^\W*(?:(?:hey|ok|okay|yo|now|please|pls|can|could|will|would|alright)\W+)*(?:{EVERYONE}|every ?body|y'?all"
    rf"|u guys)\b"
    rf"|(?:, ?all|\b(?<!for )(?<!to )(?:(?!all\W*$){EVERYONE}|every ?body|y'?all))(?:\W+(?:please|pls|now))?\W*$",
    re.IGNORECASE,
)


def answerers(speaker: str, text: str, meant_for: str | None, swarm: Roster, *, is_for_all: bool = False) -> list[str]:
    """The bots named at the start or the end of the line, else the first one named in it, else the oldest that listens.

    With `is_for_all`, a line that names none is for all that listen.
    """
    by_name = swarm.by_key
    if speaker.lower() in by_name:
        return []  # our bots would answer each other without end
    if addressed := [meant_for.lower()] if meant_for else _addressed(text, by_name):
        named = sorted((by_name[name] for name in set(addressed) if name in by_name), key=lambda bot: bot.number)
        return [bot.name for bot in named if listens_to(bot, speaker)]
    listening = [bot.name for bot in swarm.members if listens_to(bot, speaker)]
    return listening if is_for_all else [name for name in listening if not names(text, name)][:1] or listening[:1]


def calls_everyone(text: str) -> bool:
    return bool(_TO_EVERYONE.search(_before_arguments(text)))


def names(text: str, bot: str) -> bool:
    """Not as a part of a longer word, such as Bobby, bob-sled or bob.example.org, nor as a command's argument."""
    return bot.lower() in re.findall(rf"{_WORD}(?:[-./@]{_WORD})*", _before_arguments(text))


def _addressed(text: str, bots: Container[str]) -> list[str]:
    def run_of_names(words: Iterable[str]) -> list[str]:
        return [word for word in takewhile(lambda word: word in bots or word in _CALLING, words) if word in bots]

    words = re.findall(_WORD, _before_arguments(text))
    objects = re.findall(rf"\b(?:{'|'.join(_BEFORE_AN_OBJECT)}) @?({_WORD})", text.lower())
    others = [word for word in words if word not in objects]
    return run_of_names(words) or run_of_names(reversed(others)) or [word for word in others if word in bots][:1]


def _before_arguments(text: str) -> str:
    return re.split(r"!\w+\s*\(", text.lower())[0]


def listens_to(bot: Member, speaker: str) -> bool:
    heard = bot.profile.only_chat_with
    return bot.state == "online" and (not heard or speaker.lower() in (name.strip().lower() for name in heard))
