"""The `!commands`. Importing a module declares its commands."""

from minehive_runtime.commands import control, items, looking, walking

__all__ = ["control", "items", "looking", "walking"]
