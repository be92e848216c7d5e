"""The servers that a swarm needs: NATS, Postgres and the practice world."""
