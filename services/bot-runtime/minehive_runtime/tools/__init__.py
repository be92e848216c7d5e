"""What the tool registry asks of the bots. Their own calls are in commands/tools."""
