"""The health and the metrics of the whole swarm."""
