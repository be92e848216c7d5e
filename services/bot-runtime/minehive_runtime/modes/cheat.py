from minehive_runtime.modes.catalogue import switch

switch(
    "cheat",
    "Travel by /tp, and place and break single blocks by /setblock. The bot must be an op.",
    default=False,
    priority=10,
)
