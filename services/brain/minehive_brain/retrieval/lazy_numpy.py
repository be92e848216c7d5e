"""numpy, loaded when it is first used. A swarm without a model never does."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import numpy as np
else:

    class _Numpy:
        def __getattr__(self, name):
            return getattr(import_module("numpy"), name)

    np = _Numpy()

__all__ = ["np"]
