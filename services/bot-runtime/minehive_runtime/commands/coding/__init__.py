"""Code that a model writes: the functions that it can call, its runs in the sandbox, and whether it worked."""

from minehive_runtime.commands.coding import command  # noqa: F401 (it declares !newAction)
