"""How long smelting takes."""

TICKS_PER_SECOND = 20
# The fuel that one item uses up, in the ticks that it would burn in a furnace. A smoker burns it twice as fast.
SMELT_TICKS = 200
COOK_SECONDS = {"furnace": SMELT_TICKS / TICKS_PER_SECOND, "smoker": SMELT_TICKS / TICKS_PER_SECOND / 2}
