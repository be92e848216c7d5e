"""What commands and turns share in asking a bot's model, and in keeping it at a goal of its own."""
