"""Putting up a building, one level at a time."""
