"""A bot's turn with its model: the prompt, and the reading of the reply."""
