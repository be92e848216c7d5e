"""The modes: reflexes that run without a model. Importing a module declares its mode."""

from importlib import import_module

# The order of priority.
BUILT_IN = (
    "self_preservation",
    "hunting",
    "cowardice",
    "self_defense",
    "unstuck",
    "item_recovery",
    "item_collecting",
    "torch_placing",
    "armor_wearing",
    "elbow_room",
    "idle_staring",
    "cheat_mode",
    "auto_eat",
    "cheat",
)

for _name in BUILT_IN:
    import_module(f"{__name__}.{_name}")
