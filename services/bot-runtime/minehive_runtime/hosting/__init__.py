"""The runtime as a whole: which agents it hosts, and what other services can ask of it."""
