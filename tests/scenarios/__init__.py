"""A package, so that its swarm ends with its last test and leaves the processor to the others."""
