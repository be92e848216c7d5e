"""How long smelting takes."""

TICKS_PER_SECOND = 20
# The fuel that one item uses up, in the ticks that it would burn in a furnace. The others burn it twice as fast.
SMELT_TICKS = 200
_SECONDS = SMELT_TICKS / TICKS_PER_SECOND
COOK_SECONDS = {"furnace": _SECONDS, "smoker": _SECONDS / 2, "blast_furnace": _SECONDS / 2}
