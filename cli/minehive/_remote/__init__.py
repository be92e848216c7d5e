"""Talks to a running swarm over REST, and shows what it answers."""
