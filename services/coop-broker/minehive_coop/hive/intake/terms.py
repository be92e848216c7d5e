"""Settles where a goal's items go, from its fields and its words, and refuses what contradicts itself."""

import math
from collections.abc import Iterable
from dataclasses import replace

from minehive_game.buildings.formats.words import parse_building, without_force
from minehive_game.data import CHEST_SLOTS, INVENTORY_SLOTS, GameData
from minehive_game.words.destinations import ANYWHERE, ME, Errand, parse_errand
from minehive_game.words.goals import check_fit
from minehive_game.words.named_containers import split_sources
from minehive_proto.basics import MAX_COORDINATE, Items, Position
from minehive_proto.faults import Fault
from minehive_proto.hive.goals import MAX_SOURCES, AskedGoal, NewGoal

BUILD_HEIGHTS = range(-64, 320)


def spelt(name: str, known: Iterable[str]) -> str | None:
    return next((other for other in known if other.lower() == name.lower()), None)


def with_recipient_known(errand: Errand, text: str, speaker: str | None, known: Iterable[str]) -> Errand:
    """Put a real name for "me" and for one in the wrong case. A doubtful word that nobody is called is no name."""
    if errand.recipient is None or errand.recipient == ME:
        return replace(errand, recipient=errand.recipient and speaker)
    name = spelt(errand.recipient, known)
    if errand.is_doubtful and errand.is_giving and not name:
        raise Fault(
            "invalid",
            f"Who should get it? No bot and no player in sight is called {errand.recipient!r}. "
            'Write "me", or a name after an @, as in "give @steve 4 sticks".',
        )
    return Errand(text) if errand.is_doubtful and not name else replace(errand, recipient=name or errand.recipient)


def with_sources_read(asked: AskedGoal) -> AskedGoal:
    """The goal as if the chests that its words say to take from had been given as a field. Raises BadGoal."""
    rest, sources = split_sources(asked.goal.text or "")
    if not sources:
        return asked
    if len(sources := [*asked.goal.sources, *sources]) > MAX_SOURCES:
        raise Fault("invalid", f"A goal can name {MAX_SOURCES} chests. For more, make a shared area.")
    if not rest:
        raise Fault("invalid", 'Say what to get, as in "16 torch from the chest at 1 64 2".')
    return asked.model_copy(update={"goal": asked.goal.model_copy(update={"text": rest, "sources": sources})})


def with_force_read(asked: AskedGoal, game: GameData) -> AskedGoal:
    """The goal as if a building's word "force" had been given as a field. Raises BadGoal."""
    text = asked.goal.text or ""
    if (rest := without_force(text)) == text or not parse_building(parse_errand(rest).what, ANYWHERE, game):
        return asked
    if not asked.is_typed:
        raise Fault(
            "invalid",
            "Only a person can force a building. Choose another place, or ask an operator to type the command.",
        )
    return asked.model_copy(update={"goal": asked.goal.model_copy(update={"text": rest, "force": True})})


def with_errand(new: NewGoal, errand: Errand) -> NewGoal:
    """The goal as if its words' destination had been given as fields."""
    if errand.chest and new.chest and block_at(errand.chest) != block_at(new.chest):
        raise Fault("invalid", f"The goal names two chests, at {errand.chest} and at {new.chest}. Name one.")
    if errand.recipient and new.player and errand.recipient.lower() != new.player.lower():
        raise Fault("invalid", f"The goal is for both {errand.recipient} and {new.player}. Make it two goals.")
    said = {"chest": errand.chest, "player": errand.recipient, "keep": errand.keep, "in_chests": errand.in_chests}
    return new.model_copy(update={name: value for name, value in said.items() if value})


def check_destination(new: NewGoal, *, is_building: bool) -> None:
    places = [name for name in ("holder", "chest", "player", "shares") if getattr(new, name)]
    places += ["in_chests"] * (new.in_chests and not new.chest)
    mistakes = (
        (is_building and (places or new.keep), "A building goes to no holder, chest or player, and is built once."),
        (len(places) > 1, f"The items can go to one place only, but the goal has {' and '.join(places)}. Keep one."),
        (new.keep and not new.chest, 'A standing goal needs a chest, as in "256 bread in the chest at 10 64 -3".'),
        (new.keep and new.in_chests, "A standing goal fills one chest, and puts up no others."),
        (new.keep and new.timeout_seconds, "A standing goal runs until it is cancelled. Leave out the time limit."),
        (new.force and not is_building, '"force" lets a building replace what stands on its site. Leave it out.'),
        (new.stand_ins and not is_building, "Stand-ins are for the blocks of a building. Leave the option out."),
        (
            new.at and (new.blueprint or not is_building),
            '"at" places a schematic, or a building in words. Leave it out.',
        ),
    )
    for is_made, advice in mistakes:
        if is_made:
            raise Fault("invalid", advice)


def is_large_order(new: NewGoal, wanted: Items, shares: dict[str, Items], game: GameData) -> bool:
    """Whether it goes into chests that the bots put up. Raises BadGoal if it is too large and cannot."""
    if new.keep:
        check_fit(
            wanted, game, 2 * CHEST_SLOTS, "a double chest at most", "Ask for less, or split it into several goals."
        )
    elif new.holder or shares:
        for items in shares.values() or [wanted]:
            check_fit(items, game, INVENTORY_SLOTS, "one inventory", 'Ask for less, or end it with "into chests".')
    else:
        return new.in_chests or game.slots(wanted) > (CHEST_SLOTS if new.chest else INVENTORY_SLOTS)
    return False


def block_at(point: Position) -> Position:
    x, y, z = map(math.floor, (point.x, point.y, point.z))
    if max(abs(x), abs(z)) >= MAX_COORDINATE or y not in BUILD_HEIGHTS:
        raise Fault(
            "invalid",
            f"{str(point)[:60]} is outside the world. Give x, y and z in this order; "
            f"y is the height, from {BUILD_HEIGHTS[0]} to {BUILD_HEIGHTS[-1]}.",
        )
    return Position(x=x, y=y, z=z)
