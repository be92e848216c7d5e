"""Blueprints: making them from words, checking them, and comparing them with what stands."""

from minehive_game.buildings.cells import materials
from minehive_game.buildings.formats.words import names_a_place, parse_building, without_force
from minehive_game.buildings.validation import check_blueprint

__all__ = ["check_blueprint", "materials", "names_a_place", "parse_building", "without_force"]
