"""Reads provenance.json: where the game gives the items that are not simply made from others."""

import json
from importlib.resources import files

from minehive_game.corrections import pattern

_REASONS: dict[str, str] = json.loads(files("minehive_game").joinpath("provenance.json").read_bytes())["reasons"]
UNGATHERED = "it has no recipe, and the hive cannot gather it"


def provenance(item: str) -> str | None:
    """Worded as the reason why bots cannot get it."""
    return next((reason for reason, items in _REASONS.items() if pattern(items).fullmatch(item)), None)
