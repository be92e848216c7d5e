"""Keeps coordinates from guests: on a shared server they lead to the base."""

import re

_NUMBER = r"(?:[xyz]\s?[=:]?\s?)?-?\d+(?:\.\d+)?"
_COORDINATES = re.compile(rf"(?<![\w.]){_NUMBER}(?:(?:,\s?|\s){_NUMBER}){{2}}", re.IGNORECASE)


def without_coordinates(text: str) -> str:
    return _COORDINATES.sub("(hidden)", text)
