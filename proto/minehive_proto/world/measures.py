"""What the broker and the body have to agree on. `python -m minehive_runtime.generated` passes it to the body."""

# Animals that stand this near each other are one herd.
HERD_RADIUS = 12
# What a standing goal leaves of every herd.
BREEDING_PAIR = 2
# Animals this near each other can be lured together to breed.
PASTURE_RADIUS = 32
# Tunnels this far apart lay bare no block twice.
LANE_SPACING = 6
# Bots hear the time, and of each other's blocks, at different moments.
TICK_TOLERANCE = 600
# The side of a square on the chart of the land: two chunks.
REGION_BLOCKS = 32
# Free ground between a building and its neighbours, so that no door is blocked.
SITE_GAP = 2
# What a bot climbs on and props blocks up with.
SCAFFOLD = "dirt"
