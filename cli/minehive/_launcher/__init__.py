"""Starts a whole swarm and keeps it running, on this machine or under Compose."""
