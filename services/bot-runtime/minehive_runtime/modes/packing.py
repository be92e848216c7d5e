"""What the hive has a bot get before it sets out on a long goal. The hive reads these switches."""

from minehive_runtime.modes.catalogue import switch

switch("packing_food", "Get food before a long goal of the hive.", default=True, priority=8)
switch("packing_light", "Get torches before long work at night or under ground.", default=True, priority=7)
switch(
    "packing_gear", "Get a sword, and armour if it pays, before work at night or in a mine.", default=True, priority=6
)
