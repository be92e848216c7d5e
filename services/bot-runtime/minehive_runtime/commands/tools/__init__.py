"""The tools of other programs, as commands."""

from minehive_runtime.commands.tools import command  # noqa: F401 (it declares !tools)
