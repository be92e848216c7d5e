"""Reads what a goal asks for: items, shares or a building. Only free words need a model."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field

from minehive_game.buildings.cells import materials
from minehive_game.buildings.drawings import read_drawing
from minehive_game.buildings.formats.words import parse_building
from minehive_game.buildings.validation import check_blocks, why_unlayable
from minehive_game.data import GameData
from minehive_game.words.goals import BadGoal, NotItems, check_items, parse_goal
from minehive_proto import subjects
from minehive_proto.basics import Items, Position
from minehive_proto.brain.thoughts import Interpret
from minehive_proto.faults import Fault
from minehive_proto.hive.goals import NewGoal
from minehive_proto.world.blueprints import Blueprint
from minehive_service.bus import Bus
from minehive_service.retry import call_patiently

MAX_READINGS = 2
PATIENCE_SECONDS = 90


@dataclass(frozen=True)
class GoalReading:
    wanted: Items
    shares: dict[str, Items] = field(default_factory=dict)
    blueprint: Blueprint | None = None
    departures: list[str] = field(default_factory=list)
    model_calls: int = 0
    tokens: int = 0


def read_exactly(new: NewGoal, words: str, game: GameData) -> GoalReading:
    """Raises NotItems if the words are no list of items."""
    if new.shares:
        shares = {bot: check_items(items, game, for_hive=True) for bot, items in new.shares.items()}
        return GoalReading(dict(sum(map(Counter, shares.values()), Counter[str]())), shares)
    if new.items is not None:
        return GoalReading(check_items(new.items, game, for_hive=True))
    return GoalReading(parse_goal(words, game, for_hive=True))


def of_drawing(new: NewGoal, game: GameData) -> GoalReading:
    drawing = read_drawing(new, game)
    if new.blueprint:
        return of_building(drawing.blueprint, game)
    wanted = materials(drawing.blueprint, game)
    return GoalReading(wanted, blueprint=drawing.blueprint, departures=drawing.departures)


def of_building(blueprint: Blueprint, game: GameData) -> GoalReading:
    tidy = check_blocks(blueprint, game)
    if fault := why_unlayable(tidy, game):
        raise BadGoal(fault)
    return GoalReading(materials(tidy, game), blueprint=tidy)


def building_in(new: NewGoal, words: str, at: Position, game: GameData) -> Blueprint | None:
    """With somewhere to go, "a cobblestone wall" is the item of that name."""
    if new.holder or new.chest or new.player or new.in_chests:
        with suppress(NotItems):
            parse_goal(words, game, for_hive=True)
            return None
    try:
        return parse_building(words, at, game)
    except BadGoal as bad:  # a bot's own model may yet build it
        raise Fault("not_items", str(bad)) from None


async def read_by_model(words: Interpret, unread: NotItems, game: GameData, bus: Bus) -> GoalReading:
    correction = None
    tokens = 0
    for calls in range(1, MAX_READINGS + 1):
        request = words.model_copy(update={"correction": correction})
        try:
            answer = await call_patiently(bus, subjects.INTERPRET, request, seconds=PATIENCE_SECONDS)
        except Fault as fault:
            if fault.code != "no_model":
                raise
            raise Fault("invalid", f"{unread} Free words need a model (--model or MINEHIVE_MODEL).") from None
        tokens += answer.tokens
        try:
            return GoalReading(check_items(answer.items, game, for_hive=True), model_calls=calls, tokens=tokens)
        except BadGoal as bad:
            correction = str(bad)
        if not answer.items:
            correction = "Ask for items, or give it to one bot with !goal."
            break
    raise Fault(
        "not_items", f"The model could not turn {words.text[:80]!r} into items to gather or craft. {correction}"
    )
