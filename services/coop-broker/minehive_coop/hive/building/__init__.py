"""Putting up a building, one level at a time."""

from minehive_coop.hive.building.building_goal import build

__all__ = ["build"]
