"""The gateway: REST, events, and the placement of agents on runtimes. Internal."""
