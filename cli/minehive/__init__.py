"""minehive's Python client: start with `Swarm` or `Provider`. The modules, which include the command, are internal."""

import typing as _typing

if _typing.TYPE_CHECKING:
    from minehive._client import *  # noqa: F403
else:
    # Loaded on first use, since the command and every service import this package as they start.
    def __getattr__(name):
        if name == "__all__" or not name.startswith("_"):
            import minehive._client as client

            if name in ("__all__", *client.__all__):
                return getattr(client, name)
        raise AttributeError(f"module 'minehive' has no attribute {name!r}")

    def __dir__():
        return __getattr__("__all__")
