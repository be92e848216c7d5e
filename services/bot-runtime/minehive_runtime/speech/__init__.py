"""What a bot says in the game's chat, and when."""
