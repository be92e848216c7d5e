"""Messages about the tools that other programs publish for the bots."""
