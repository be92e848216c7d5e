"""Tells area work and undoing from other goals, and refuses the options that do not go with them."""

import re

from minehive_coop.hive.intake.terms import with_errand
from minehive_game.buildings.formats.words import without_force
from minehive_game.data import GameData
from minehive_game.land.words import parse_land_job
from minehive_game.words.destinations import Errand
from minehive_game.words.goals import BadGoal, parse_goal
from minehive_game.words.named_containers import split_sources
from minehive_game.words.points import POINT, read_place
from minehive_proto.basics import Position
from minehive_proto.hive.goals import MAX_SOURCES, NewGoal
from minehive_proto.world.land_jobs import LandJob

_CHEST = re.compile(rf",? (?:in|into) (?:(?:the|a|my|our) )?chest at ({POINT})[.!]*$", re.IGNORECASE)


def with_land_words_read(new: NewGoal) -> NewGoal:
    """With the work alone as its text, and its chests and "force" as fields. Raises BadGoal."""
    if new.undo is not None:
        if not re.fullmatch("last|[0-9a-f]{6,32}", id := new.undo.strip().lower()):
            raise BadGoal(f'{new.undo[:40]!r} is not a goal\'s id, nor "last". `minehive goal --list` shows them.')
        return new.model_copy(update={"text": f"undo {id}"})
    text = without_force(new.text or "")
    rest, sources = split_sources(text)
    if chest := _CHEST.search(rest):
        new = with_errand(new, Errand("", chest=read_place(chest[1])))
        rest = rest[: chest.start()] + " into chests" * rest.lower().startswith("put ")
    said = {"text": rest, "force": new.force or text != (new.text or ""), "sources": [*new.sources, *sources]}
    return new.model_copy(update=said)


def land_job_in(new: NewGoal, here: Position, game: GameData) -> LandJob | None:
    """What is a list of items, such as "light blue wool", is no such work. Raises BadGoal."""
    if not (text := with_land_words_read(new).text):
        return None
    try:
        parse_goal(text, game, for_hive=True)
    except BadGoal:
        return parse_land_job(text, here, game)
    return None


def check_land_work(new: NewGoal) -> None:
    """Raises BadGoal."""
    if new.force:
        raise BadGoal("Area work and undoing never touch what somebody has built, and cannot be forced.")
    if new.holder or new.player or new.keep or new.stand_ins:
        raise BadGoal("Area work and undoing take no holder, player or stand-ins, and are done once. Leave that out.")
    if len(new.sources) > MAX_SOURCES:
        raise BadGoal(f"A goal can name {MAX_SOURCES} chests. For more, make a shared area.")
