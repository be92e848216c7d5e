"""Provides the programs that a swarm needs, and runs them as separate processes on this machine."""
