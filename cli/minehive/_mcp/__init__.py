"""MCP on the user's side: the swarm over stdio, and other MCP servers as providers."""
