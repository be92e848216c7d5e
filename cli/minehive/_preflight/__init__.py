"""What is checked before a swarm starts."""
