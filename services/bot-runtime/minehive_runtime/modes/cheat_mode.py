from minehive_runtime.modes.catalogue import switch

switch(
    "cheat_mode",
    "Let an admin run raw JavaScript with !runCode, if the profile sets allow_insecure_coding.",
    default=True,
    priority=30,
)
