"""Putting up a building, one level at a time."""

from minehive_coop.building.foreman import build

__all__ = ["build"]
