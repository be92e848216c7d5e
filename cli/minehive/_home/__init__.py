"""The folder in which a swarm keeps its state, and the key to its secrets."""
