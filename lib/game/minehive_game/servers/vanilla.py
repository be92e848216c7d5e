"""A vanilla server's habits, for those who cannot afford to import mcstatus."""

USUAL_PORT = 25565
# It renews its public list of players every 5 s, so that may still show a bot that has just left.
STALE_SECONDS = 6
