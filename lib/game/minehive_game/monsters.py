"""What monsters drop for a player with a plain sword."""

from typing import NamedTuple

from minehive_game.corrections import RULES


class Spoil(NamedTuple):
    monster: str
    item: str
    kills: int
    """For one item, on average."""


SPOILS = tuple(Spoil(*row) for row in RULES["monsters"])
MONSTERS = frozenset(spoil.monster for spoil in SPOILS)
# Slimes keep to swamps and to certain caves.
NIGHTLY = tuple(sorted(MONSTERS - {"slime"}))
"""Those that come to any land with the dark, so that nobody has to look for them."""
