"""The practice world: a Minecraft server for first runs and tests. Internal."""
