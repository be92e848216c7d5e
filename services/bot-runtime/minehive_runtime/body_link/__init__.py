"""Python's side of a bot's body, which runs in Node."""
