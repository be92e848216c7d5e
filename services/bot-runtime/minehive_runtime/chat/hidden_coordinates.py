"""Keeps coordinates from guests: on a shared server they lead to the base."""

import re

from minehive_proto.basics import Outcome
from minehive_proto.brain.thoughts import FROM_TOOL

_NUMBER = r"(?:[xyz]\s?[=:]?\s?)?-?\d+(?:\.\d+)?"
_COORDINATES = re.compile(rf"(?<![\w.]){_NUMBER}(?:(?:,\s?|\s){_NUMBER}){{2}}", re.IGNORECASE)


def without_coordinates(text: str) -> str:
    return _COORDINATES.sub("(hidden)", text)


def for_guest(outcome: Outcome) -> Outcome:
    source = {FROM_TOOL: outcome.data[FROM_TOOL]} if FROM_TOOL in outcome.data else {}
    return Outcome(status=outcome.status, text=without_coordinates(outcome.text), data=source)
