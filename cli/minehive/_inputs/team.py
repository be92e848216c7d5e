"""Which bots to start: those of the profile files first, then default names."""

import itertools
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from minehive._console import warn
from minehive._errors import BadInput
from minehive._inputs.json_file import check_sendable, read_json
from minehive_proto.basics import check_bot_name
from minehive_proto.faults import explain
from minehive_proto.profiles.whole_profile import WholeProfile
from minehive_proto.spelling import respelt

DEFAULT_NAMES = ("Andy", "Jill", "Bob", "Sally", "Mike", "Laura", "John", "Emma", "Tom", "Kate")
DEFAULT_BOTS = 3
MAX_BOTS = 200


@dataclass(frozen=True)
class Bot:
    name: str
    profile: dict[str, Any] | None = field(default=None, repr=False)


def checked_name(check: Callable[[str], str], name: str, where: str = "") -> str:
    try:
        return check(name.strip())
    except ValueError as error:
        raise BadInput(f"{where}{error}") from None


def named_bot(name: str) -> Bot:
    return Bot(checked_name(check_bot_name, name))


def read_profile(path: Path) -> Bot:
    name, written = named_profile(path)
    return Bot(name, checked_profile(written, path) | {"name": name})


def named_profile(path: Path) -> tuple[str, dict[str, Any]]:
    """The bot's name, and the other keys as they were written."""
    content = read_json(path, max_megabytes=1)
    check_sendable(content, path)
    written = respelt(content, ["name"]) if isinstance(content, dict) else {}
    name = written.pop("name", None)
    if not isinstance(name, str):
        raise BadInput(f'{path}: a profile is one JSON object with the bot\'s "name", such as {{"name": "Andy"}}.')
    return checked_name(check_bot_name, name, f'{path}, field "name": '), written


def checked_profile(written: object, source: object) -> dict[str, Any]:
    try:
        profile = WholeProfile.model_validate(written)
    except ValidationError as error:
        raise BadInput(f"{source}, field {explain(error)}") from None
    for warning in profile.warnings:
        warn(source, warning)
    return profile.written()


def distinct(bots: Sequence[Bot]) -> list[Bot]:
    names = [bot.name.lower() for bot in bots]
    for bot in bots:
        if names.count(bot.name.lower()) > 1:
            raise BadInput(f"Two bots are called {bot.name}. Give each its own name; letter case does not count.")
    return list(bots)


def default_bots(taken: Collection[str]) -> Iterator[Bot]:
    numbered = (f"Bot{number}" for number in itertools.count(len(DEFAULT_NAMES) + 1))
    lowered = {name.lower() for name in taken}
    return (Bot(name) for name in itertools.chain(DEFAULT_NAMES, numbered) if name.lower() not in lowered)


def team(profiles: Sequence[Bot], size: int) -> list[Bot]:
    return list(itertools.islice(itertools.chain(profiles, default_bots([bot.name for bot in profiles])), size))


def roster(profiles: Sequence[Bot], count: int | None) -> list[Bot]:
    """`count` is --bots: the whole team, profiles included."""
    if count is not None and count < len(profiles):
        raise BadInput(f"--bots {count} is fewer than the {len(profiles)} profiles. Raise it, or leave it out.")
    return team(profiles, (len(profiles) or DEFAULT_BOTS) if count is None else count)
