"""Which runtime hosts each agent, and when it may log in."""
