"""A command's outcome as a guest may see it."""

from minehive_game.words.hiding import without_coordinates
from minehive_proto.basics import Outcome
from minehive_proto.brain.thoughts import FROM_TOOL


def for_guest(outcome: Outcome) -> Outcome:
    source = {FROM_TOOL: outcome.data[FROM_TOOL]} if FROM_TOOL in outcome.data else {}
    return Outcome(status=outcome.status, text=without_coordinates(outcome.text), data=source)
