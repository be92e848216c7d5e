"""The tool registry: tools that other programs publish for the bots."""
