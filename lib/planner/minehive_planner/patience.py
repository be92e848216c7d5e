"""How long a plan may take, before the bots had better look further."""

from enum import IntEnum


class Patience(IntEnum):
    """What a plan may wait for."""

    NONE = 0
    CROPS = 1
    """Fields of what does not grow wild."""
    FARMS = 2
    """All that can be planted."""
