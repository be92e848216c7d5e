"""Finding a Minecraft server, asking its status, and using its console."""
