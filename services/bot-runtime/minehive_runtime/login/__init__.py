"""Getting a bot into the game, and keeping it there."""
