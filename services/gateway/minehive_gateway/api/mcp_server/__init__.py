"""The swarm and the registered tools, for MCP clients."""
